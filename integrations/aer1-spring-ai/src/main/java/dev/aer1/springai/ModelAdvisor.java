package dev.aer1.springai;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;

/**
 * Stands just before the model, where the prompt has what memory and retrieval added inside the
 * loop. The loop's manager is told only what the prompt was before that.
 *
 * <p>The prompt is noted once the model has answered. A model that runs the loop itself has thus
 * called its manager before, and that manager has the true prompt anyway.
 */
record ModelAdvisor() implements CallAdvisor, StreamAdvisor {
  @Override
  public String getName() {
    return "AER-1 Model Advisor";
  }

  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE - 1;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    Place place = Place.around(request.prompt()).orElse(null);
    if (place == null) {
      return chain.nextCall(request);
    }
    ChatClientResponse response = chain.nextCall(sending(request, place));
    place.answered().set(request.prompt());
    return response;
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    return Flux.deferContextual(
        context ->
            context
                .<Place>getOrEmpty(Place.class)
                .map(
                    place ->
                        chain
                            .nextStream(sending(request, place))
                            .doOnComplete(() -> place.answered().set(request.prompt())))
                .orElseGet(() -> chain.nextStream(request)));
  }

  /** Wraps the tools that later advisors added, which shows the model that they are recorded. */
  private static ChatClientRequest sending(ChatClientRequest request, Place place) {
    place.answered().set(null);
    return Place.callbacksOf(request.prompt()).stream().allMatch(Origin::isRecorded)
        ? request
        : new ChatClientRequest(place.bind(request.prompt()), request.context());
  }
}
