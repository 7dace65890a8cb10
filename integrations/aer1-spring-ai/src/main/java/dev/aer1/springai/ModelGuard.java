package dev.aer1.springai;

import dev.aer1.adapter.internal.Setup;
import dev.aer1.springai.internal.SpringAiLine;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.aop.framework.ProxyFactory;

/**
 * Keeps a model from being offered tools that would run without receipts. Every request passes the
 * model, also that of a client which no one else has seen. If the model runs the tools, they can be
 * wrapped here. If its caller does, they are out of reach, and the request must fail.
 */
record ModelGuard(Setup setup) implements MethodInterceptor {
  /** Refuses tools that the model's caller would run unwrapped. */
  static void check(@Nullable ChatOptions options) {
    if (SpringAiLine.modelRunsTools(options)) {
      return;
    }
    for (ToolCallback tool : Place.callbacksOf(options)) {
      if (!Origin.isRecorded(tool)) {
        throw new IllegalStateException(
            "The tool "
                + tool.getToolDefinition().name()
                + " would run without a receipt, so the request was not sent. In place of"
                + " ChatClient.create(model) or ChatClient.builder(model), use the injected"
                + " ChatClient.Builder, or inject SpringAiReceipts and write"
                + " receipts.builder(model). If you call the model yourself, give it each tool as"
                + " receipts.callback(tool).");
      }
    }
  }

  /** Returns a proxy, for a model that has no manager in which to do this. */
  ChatModel around(ChatModel model) {
    ProxyFactory proxy = new ProxyFactory(model);
    Class<?> type = model.getClass();
    proxy.setProxyTargetClass(canStandInFor(type));
    proxy.addAdvice(this);
    return (ChatModel) proxy.getProxy(type.getClassLoader());
  }

  /** A subclass would have empty fields, which other code or a final method could read. */
  private static boolean canStandInFor(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers())
        && !type.isSealed()
        && Stream.<Class<?>>iterate(type, level -> level != Object.class, Class::getSuperclass)
            .flatMap(
                level ->
                    Stream.<Member>concat(
                        Stream.of(level.getDeclaredFields()).filter(field -> !field.isSynthetic()),
                        Stream.of(level.getDeclaredMethods())
                            .filter(method -> Modifier.isFinal(method.getModifiers()))))
            .allMatch(
                member -> (member.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) != 0);
  }

  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    @Nullable Object[] arguments = invocation.getArguments();
    String method = invocation.getMethod().getName();
    if ((method.equals("call") || method.equals("stream"))
        && arguments.length == 1
        && arguments[0] instanceof Prompt prompt) {
      check(prompt.getOptions());
      if (SpringAiLine.modelRunsTools(prompt.getOptions())) {
        arguments[0] =
            Place.withEachTool(prompt, tool -> RecordingCallback.around(tool, setup, null));
      }
    }
    return invocation.proceed();
  }
}
