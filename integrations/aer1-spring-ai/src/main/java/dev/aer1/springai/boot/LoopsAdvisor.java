package dev.aer1.springai.boot;

import java.util.function.Consumer;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;

/** Shows a request's advisors, among which may be a tool-calling loop made for it alone. */
record LoopsAdvisor(Consumer<Advisor> onAdvisor) implements CallAdvisor, StreamAdvisor {
  @Override
  public String getName() {
    return "AER-1 Loops Advisor";
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    chain.getCallAdvisors().forEach(onAdvisor);
    return chain.nextCall(request);
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    chain.getStreamAdvisors().forEach(onAdvisor);
    return chain.nextStream(request);
  }
}
