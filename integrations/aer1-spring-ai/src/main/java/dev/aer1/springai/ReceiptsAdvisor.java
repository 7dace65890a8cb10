package dev.aer1.springai;

import dev.aer1.adapter.internal.Setup;
import dev.aer1.journal.RequestMetadata;
import java.util.List;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Stands outside the tool-calling loop, where a request's beginning, end and conversation show. */
final class ReceiptsAdvisor implements CallAdvisor, StreamAdvisor {
  private final Setup setup;
  private final ConversationIds conversationIds;
  private final int order;

  ReceiptsAdvisor(Setup setup, ConversationIds conversationIds, int order) {
    this.setup = setup;
    this.conversationIds = conversationIds;
    this.order = order;
  }

  @Override
  public String getName() {
    return "AER-1 Receipts Advisor";
  }

  @Override
  public int getOrder() {
    return order;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    if (!isFirstOf(chain.getCallAdvisors())) {
      return chain.nextCall(request);
    }
    Place place = placeOf(request);
    return place.enter(() -> chain.nextCall(bound(request, place)));
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    if (!isFirstOf(chain.getStreamAdvisors())) {
      return chain.nextStream(request);
    }
    Place place = placeOf(request);
    return Flux.usingWhen(
        Mono.fromSupplier(place.turn()::hold),
        turn ->
            chain
                .nextStream(bound(request, place))
                .contextWrite(context -> context.put(Place.class, place)),
        // Closing a job writes to the store, which an event loop must not wait for.
        turn -> Mono.fromRunnable(turn::release).subscribeOn(Schedulers.boundedElastic()));
  }

  private boolean isFirstOf(List<? extends Advisor> advisors) {
    return advisors.stream()
        .filter(ReceiptsAdvisor.class::isInstance)
        .limit(1)
        .allMatch(this::equals);
  }

  private Place placeOf(ChatClientRequest request) {
    Object metadata = request.context().get(RequestMetadata.KEY);
    return new Place(setup, setup.turn(conversationIds.of(request), metadata), null);
  }

  private ChatClientRequest bound(ChatClientRequest request, Place place) {
    return request.mutate().prompt(place.bind(request.prompt())).build();
  }
}
