package dev.aer1.journal.capture.inspect;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class with all that it extends and implements, the nearest first. */
record Ancestry(Set<Class<?>> types) {
  static Ancestry of(Class<?> type) {
    Set<Class<?>> types = new LinkedHashSet<>();
    collect(type, types);
    return new Ancestry(types);
  }

  private static void collect(@Nullable Class<?> type, Set<Class<?>> types) {
    if (type != null && types.add(type)) {
      collect(type.getSuperclass(), types);
      for (Class<?> face : type.getInterfaces()) {
        collect(face, types);
      }
    }
  }

  static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** Returns the nearest type that has one of these names. */
  @Nullable Class<?> find(Set<String> names) {
    return types.stream().filter(type -> names.contains(type.getName())).findFirst().orElse(null);
  }

  /** A class that says how it is written is taken at its word, whatever it implements. */
  boolean declaresItsJson() {
    return annotations(ownTypes())
            .anyMatch("com.fasterxml.jackson.databind.annotation.JsonSerialize"::equals)
        || annotations(ownTypes().flatMap(Ancestry::members))
            .anyMatch("com.fasterxml.jackson.annotation.JsonValue"::equals);
  }

  boolean isIgnoredType() {
    return annotations(ownTypes()).anyMatch(name -> name.endsWith(".JsonIgnoreType"));
  }

  /** Returns a method without parameters as each of these types declares it. */
  Stream<Method> declarations(String name) {
    return ownTypes()
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == 0);
  }

  boolean hasJacksonAnnotations() {
    return annotations(Stream.concat(ownTypes(), ownTypes().flatMap(Ancestry::members)))
        .anyMatch(name -> name.startsWith("com.fasterxml.jackson."));
  }

  private Stream<Class<?>> ownTypes() {
    return types.stream().filter(type -> !isJdk(type));
  }

  private static Stream<AnnotatedElement> members(Class<?> type) {
    return Stream.concat(
        Stream.<AnnotatedElement[]>of(type.getDeclaredFields(), type.getDeclaredMethods())
            .flatMap(Arrays::stream),
        Stream.of(type.getDeclaredConstructors())
            .map(Constructor::getParameters)
            .flatMap(Arrays::stream));
  }

  /** Returns the names of the elements' annotations, and of those that these bundle. */
  static Stream<String> annotations(Stream<? extends AnnotatedElement> elements) {
    return elements
        .flatMap(Ancestry::annotationTypes)
        .flatMap(type -> Stream.concat(Stream.of(type), annotationTypes(type)))
        .map(Class::getName);
  }

  private static Stream<Class<?>> annotationTypes(AnnotatedElement element) {
    return Stream.of(element.getDeclaredAnnotations()).map(Annotation::annotationType);
  }
}
