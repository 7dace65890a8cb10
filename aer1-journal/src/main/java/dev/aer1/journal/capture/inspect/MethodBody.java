package dev.aer1.journal.capture.inspect;

import dev.aer1.canonical.internal.ClassCache;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a method without parameters does, as its class file tells, so that it need not be run.
 *
 * @param steps its instructions, such as {@code this}, {@code get name}, {@code call trim} and
 *     {@code return}. There are none if the class file cannot be had.
 */
record MethodBody(Method method, List<String> steps) {
  private static final Pattern MASK =
      Pattern.compile(
          "text (\\*$|.*(\\*\\*|••|██|xxxx|####|\\b(redacted|masked|hidden|protected)\\b(?![=:])))"
              + "|call .*(mask|redact|obfuscat|censor|encrypt|digest)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private static final Pattern COPY =
      Pattern.compile("call (clone|copyOf|ofNullable|unmodifiable.*)");

  /** What follows a field that goes into a text unchanged. */
  private static final Set<String> SHOWING =
      Set.of("this", "return", "concat", "call append", "call valueOf", "call toString", "store");

  /** By each method's name and descriptor. A constant field has an empty entry under its name. */
  private static final ClassCache<Map<String, List<String>>> STEPS = new ClassCache<>(Methods::of);

  static MethodBody of(Method method) {
    String key = method.getName() + Type.getMethodDescriptor(method);
    return new MethodBody(
        method, STEPS.get(method.getDeclaringClass()).getOrDefault(key, List.of()));
  }

  /** Returns the field of a method that is only {@code return field;}. */
  @Nullable Field returned() {
    return fieldBefore(List.of("return"));
  }

  /** Returns the field of a method that only returns it, a copy of it, or an optional of it. */
  @Nullable Field exposed() {
    return steps.size() == 4 && COPY.matcher(steps.get(2)).matches()
        ? fieldBefore(List.of(steps.get(2), "return"))
        : returned();
  }

  /** Tells whether it gives a field its value, as a lazy getter does. */
  boolean fills(Field field) {
    return steps.contains("put " + field.getName())
        || (field.getType() == AtomicReference.class && calls("set"));
  }

  /** Returns the field of a method that is only {@code return field.sameMethod();}. */
  @Nullable Field delegate() {
    return fieldBefore(List.of("call " + method.getName(), "return"));
  }

  private @Nullable Field fieldBefore(List<String> rest) {
    if (steps.size() != rest.size() + 2
        || !steps.get(0).equals("this")
        || !steps.subList(2, steps.size()).equals(rest)) {
      return null;
    }
    return Layout.fieldsOf(method.getDeclaringClass()).stream()
        .filter(field -> steps.get(1).equals("get " + field.getName()))
        .findFirst()
        .orElse(null);
  }

  /** Tells whether it writes stars or the like, or calls something that is named for that. */
  boolean masks() {
    return steps.stream().anyMatch(step -> MASK.matcher(step).lookingAt());
  }

  /** Tells whether it returns the same, whatever the object holds. */
  boolean isConstant() {
    return !steps.isEmpty() && !steps.contains("this");
  }

  /** Tells whether the compiler copies a field's value into the methods that use it. */
  static boolean isInlined(Field field) {
    return STEPS.get(field.getDeclaringClass()).containsKey(field.getName());
  }

  boolean calls(String name) {
    return steps.contains("call " + name);
  }

  /** Tells whether it uses a field's whole value, directly or through an accessor. */
  boolean shows(Field field, @Nullable Method accessor) {
    for (int i = 0; i + 1 < steps.size(); i++) {
      String step = steps.get(i);
      boolean reads =
          step.equals("get " + field.getName())
              || (accessor != null && step.equals("call " + accessor.getName()));
      if (reads && SHOWING.contains(steps.get(i + 1))) {
        return true;
      }
    }
    return false;
  }

  private static final class Methods extends ClassVisitor {
    private final Map<String, List<String>> steps = new HashMap<>();

    private Methods() {
      super(Opcodes.ASM9);
    }

    static Map<String, List<String>> of(Class<?> type) {
      try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
        Methods methods = new Methods(); // An ASM older than 9 refuses this.
        if (in != null) {
          byte[] file = in.readAllBytes();
          file[7] = Opcodes.V17; // ASM refuses newer versions, whose instructions are the same.
          new ClassReader(file).accept(methods, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
        return methods.steps;
      } catch (IOException | RuntimeException unreadable) {
        return Map.of();
      }
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        @Nullable Object constant) {
      if (constant != null) {
        steps.put(name, List.of());
      }
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      return descriptor.startsWith("()")
          ? new Steps(steps.computeIfAbsent(name + descriptor, key -> new ArrayList<>()))
          : null;
    }
  }

  private static final class Steps extends MethodVisitor {
    private static final String OTHER = "other";

    private final List<String> steps;

    Steps(List<String> steps) {
      super(Opcodes.ASM9);
      this.steps = steps;
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
      steps.add(opcode >= Opcodes.ISTORE ? "store" : slot == 0 ? "this" : OTHER);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      steps.add(
          switch (opcode) {
            case Opcodes.GETFIELD -> "get " + name;
            case Opcodes.PUTFIELD -> "put " + name;
            default -> OTHER;
          });
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      steps.add("call " + name);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      steps.add("concat");
      if (name.startsWith("makeConcat")) {
        List.of(arguments).forEach(this::visitLdcInsn);
      }
    }

    @Override
    public void visitLdcInsn(Object constant) {
      steps.add(constant instanceof String text ? "text " + text : OTHER);
    }

    @Override
    public void visitInsn(int opcode) {
      steps.add(opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN ? "return" : OTHER);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      steps.add(OTHER);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      if (opcode != Opcodes.CHECKCAST) {
        steps.add(OTHER);
      }
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      steps.add(OTHER);
    }
  }
}
