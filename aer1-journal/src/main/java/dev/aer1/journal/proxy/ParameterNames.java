package dev.aer1.journal.proxy;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds what a method's parameters are called in the source, since redaction goes by name. Maven
 * and Gradle compile without {@code -parameters} unless asked, but with debug information.
 */
public final class ParameterNames {
  /** For each method's name and descriptor, the names of its local variables by their slots. */
  private static final ClassValue<Map<String, Map<Integer, String>>> VARIABLES =
      new ClassValue<>() {
        @Override
        protected Map<String, Map<Integer, String>> computeValue(Class<?> type) {
          return Variables.of(type);
        }
      };

  private ParameterNames() {}

  /** Returns the names that an interface gives, or else those that its implementation does. */
  public static Optional<List<String>> of(Method declared, Class<?> implementation) {
    Optional<List<String>> names = compiledIn(declared);
    // A framework's generated subclass has no names, and the class that it extends does.
    for (Class<?> type = implementation; names.isEmpty() && type != null; ) {
      names = bodyOf(declared, type).flatMap(body -> compiledIn(body).or(() -> debugged(body)));
      type = type.getSuperclass();
    }
    return names;
  }

  /**
   * Returns the method that a class has for a declared one, and not the compiler's bridge to it.
   */
  private static Optional<Method> bodyOf(Method declared, Class<?> type) {
    List<Method> namesakes =
        Stream.of(type.getMethods())
            .filter(method -> method.getName().equals(declared.getName()) && !method.isBridge())
            .filter(method -> method.getParameterCount() == declared.getParameterCount())
            .toList();
    List<Class<?>> types = List.of(declared.getParameterTypes());
    return namesakes.stream()
        .filter(
            method -> namesakes.size() == 1 || types.equals(List.of(method.getParameterTypes())))
        .findFirst();
  }

  private static Optional<List<String>> compiledIn(Method method) {
    List<Parameter> parameters = List.of(method.getParameters());
    return parameters.stream().allMatch(Parameter::isNamePresent)
        ? Optional.of(parameters.stream().map(Parameter::getName).toList())
        : Optional.empty();
  }

  private static Optional<List<String>> debugged(Method method) {
    Map<Integer, String> variables =
        VARIABLES
            .get(method.getDeclaringClass())
            .getOrDefault(method.getName() + Type.getMethodDescriptor(method), Map.of());
    List<String> names = new ArrayList<>();
    int slot = 1; // Slot 0 holds "this".
    for (Type parameter : Type.getArgumentTypes(method)) {
      String name = variables.get(slot);
      if (name == null || names.contains(name)) {
        return Optional.empty();
      }
      names.add(name);
      slot += parameter.getSize();
    }
    return Optional.of(names);
  }

  private static final class Variables extends ClassVisitor {
    private final Map<String, Map<Integer, String>> byMethod = new HashMap<>();

    private Variables() {
      super(Opcodes.ASM9);
    }

    static Map<String, Map<Integer, String>> of(Class<?> type) {
      String file = "/" + Type.getInternalName(type) + ".class";
      try (InputStream in = type.getResourceAsStream(file)) {
        Variables variables = new Variables(); // An ASM older than 9 refuses this.
        new ClassReader(in).accept(variables, ClassReader.SKIP_FRAMES);
        return variables.byMethod;
      } catch (IOException | IllegalArgumentException noFileOrTooNew) {
        return Map.of();
      }
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String method,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      Map<Integer, String> bySlot = new HashMap<>();
      byMethod.put(method + descriptor, bySlot);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitLocalVariable(
            String name, String type, @Nullable String generic, Label from, Label to, int slot) {
          bySlot.putIfAbsent(slot, name);
        }
      };
    }
  }
}
