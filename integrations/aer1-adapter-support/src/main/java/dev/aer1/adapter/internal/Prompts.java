package dev.aer1.adapter.internal;

import dev.aer1.canonical.Sha256;
import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonArray;
import dev.aer1.verify.read.PromptDigest;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Digests a host's prompts, hashing only the messages that are new since the conversation's last
 * one. Messages are matched by content, so that holds also for a history that was loaded again, or
 * whose window has moved. The memory only saves time: no digest depends on it. Thread-safe.
 *
 * @param <M> the host's immutable message
 */
public final class Prompts<M> {
  private static final int DIGEST_BYTES = 32;

  /** Bounds the characters and bytes of all the prompts that are remembered. */
  private static final long MOST_REMEMBERED = 16 << 20;

  /** What an empty message is taken to weigh. */
  private static final int OVERHEAD = 256;

  /** How many messages may have left a window since its last prompt, and the rest be found. */
  private static final int LONGEST_SKIP = 128;

  /**
   * A conversation without an id is known by its message at this index. That is past the system
   * messages that all share, and is still in the next prompt if the window has moved.
   */
  private static final int ANCHOR = 16;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and is hashed in one piece.
  private record Digested<M>(List<M> messages, byte[] digests, long[] sizes, long size) {}

  private final Function<M, MessageJson> form;
  private final BiPredicate<M, M> same;
  private final Map<Object, Digested<M>> latest = new LinkedHashMap<>();
  private final Digested<M> nothing = new Digested<>(List.of(), new byte[0], new long[0], 0);
  private long remembered;

  /** Takes a message's form, and a quick test that two messages have the same. */
  public Prompts(Function<M, MessageJson> form, BiPredicate<M, M> same) {
    this.form = form;
    this.same = same;
  }

  /** Returns a prompt as its holder gives it to a disclosure. */
  public JsonArray toJson(List<? extends M> messages) {
    return new JsonArray(messages.stream().<Json>map(one -> form.apply(one).build()).toList());
  }

  /** Returns the {@link PromptDigest} of a list that no one changes. */
  String digest(@Nullable String conversation, List<M> messages) {
    int anchor = Math.min(ANCHOR, messages.size() - 1);
    Digested<M> before = conversation == null ? null : take(conversation);
    for (int i = anchor; conversation == null && before == null && i >= 0; i--) {
      before = take(messages.get(i).hashCode());
    }
    Digested<M> prompt = digestEach(messages, before == null ? nothing : before);
    if (anchor >= 0) {
      remember(conversation == null ? messages.get(anchor).hashCode() : conversation, prompt);
    }
    return PromptDigest.text(Sha256.of(prompt.digests()));
  }

  private Digested<M> digestEach(List<M> messages, Digested<M> before) {
    byte[] digests = new byte[messages.size() * DIGEST_BYTES];
    long[] sizes = new long[messages.size()];
    for (int i = 0, next = 0; i < sizes.length; ) {
      int known = indexOf(messages.get(i), before.messages(), next);
      if (known >= 0) {
        int run = runOf(messages, i, before.messages(), known);
        System.arraycopy(
            before.digests(), known * DIGEST_BYTES, digests, i * DIGEST_BYTES, run * DIGEST_BYTES);
        System.arraycopy(before.sizes(), known, sizes, i, run);
        next = known + run;
        i += run;
      } else {
        MessageJson message = form.apply(messages.get(i));
        byte[] digest = PromptDigest.ofMessage(message.build());
        System.arraycopy(digest, 0, digests, i * DIGEST_BYTES, DIGEST_BYTES);
        sizes[i++] = OVERHEAD + message.size();
      }
    }
    long size = OVERHEAD;
    for (long one : sizes) {
      size += one;
    }
    return new Digested<>(messages, digests, sizes, size);
  }

  /** Counts the messages that are the same in both lists, from a pair that is. */
  private int runOf(List<M> messages, int from, List<M> earlier, int known) {
    int most = Math.min(messages.size() - from, earlier.size() - known);
    int run = 1;
    while (run < most && isSame(earlier.get(known + run), messages.get(from + run))) {
      run++;
    }
    return run;
  }

  @SuppressWarnings("ReferenceEquality") // It is the usual case, and the quickest to tell.
  private boolean isSame(M one, M other) {
    return one == other || same.test(one, other);
  }

  private int indexOf(M message, List<M> earlier, int from) {
    int end = Math.min(earlier.size(), from + LONGEST_SKIP);
    for (int i = from; i < end; i++) {
      if (isSame(earlier.get(i), message)) {
        return i;
      }
    }
    return -1;
  }

  private synchronized @Nullable Digested<M> take(Object key) {
    Digested<M> before = latest.remove(key);
    remembered -= before == null ? 0 : before.size();
    return before;
  }

  private synchronized void remember(Object key, Digested<M> prompt) {
    take(key);
    if (prompt.size() <= MOST_REMEMBERED) {
      latest.put(key, prompt);
      remembered += prompt.size();
    }
    for (Iterator<Digested<M>> oldest = latest.values().iterator();
        remembered > MOST_REMEMBERED;
        oldest.remove()) {
      remembered -= oldest.next().size();
    }
  }
}
