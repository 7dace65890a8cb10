package dev.aer1.springai.internal;

import java.lang.reflect.Field;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reaches the manager inside a model or an advisor. Neither has a setter, and a replacement would
 * not do: vendors' models are final classes, which applications inject by name.
 */
public final class ManagerFields {
  private static final ClassValue<List<Field>> FIELDS = Fields.holding(ToolCallingManager.class);

  private ManagerFields() {}

  /** Wraps an object's managers in place, and tells whether it has any. */
  public static boolean wrap(Object owner, UnaryOperator<ToolCallingManager> wrapper) {
    Object target = AopProxyUtils.getSingletonTarget(owner);
    if (target != null) {
      return wrap(target, wrapper);
    }
    if (owner.getClass().isRecord() || owner.getClass().isHidden()) {
      return false; // Their fields cannot be set.
    }
    boolean found = false;
    for (Field field : FIELDS.get(owner.getClass())) {
      if (ReflectionUtils.getField(field, owner) instanceof ToolCallingManager manager) {
        found = true;
        ToolCallingManager wrapped = wrapper.apply(manager);
        if (!wrapped.getClass().isInstance(manager)) {
          ReflectionUtils.setField(field, owner, wrapped);
        }
      }
    }
    return found;
  }
}
