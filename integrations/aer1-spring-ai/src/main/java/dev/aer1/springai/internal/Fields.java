package dev.aer1.springai.internal;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.ReflectionUtils;

/** Finds the fields of classes that the adapter does not know by name. */
public final class Fields {
  private Fields() {}

  /** Returns, for each class, its readable instance fields that are declared with this type. */
  public static ClassValue<List<Field>> holding(Class<?> held) {
    return new ClassValue<>() {
      @Override
      protected List<Field> computeValue(Class<?> owner) {
        List<Field> fields = new ArrayList<>();
        ReflectionUtils.doWithFields(
            owner,
            fields::add,
            field ->
                field.getType() == held
                    && !Modifier.isStatic(field.getModifiers())
                    && field.trySetAccessible());
        return fields;
      }
    };
  }
}
