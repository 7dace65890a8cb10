/**
 * Recording. A {@link dev.aer1.journal.Journal} holds jobs, and a {@link
 * dev.aer1.journal.ReceiptingToolWrapper} leaves a receipt in a job for each call of a tool.
 *
 * <h2>How values are read</h2>
 *
 * <p>Values are read from their fields, also under {@code Keep.NOTHING}, where they are read for a
 * commitment. Accessors, {@code toString}, {@code equals}, {@code hashCode} and {@code compareTo}
 * are not called. A field stays out if it has no public accessor, is {@code transient}, or is
 * ignored in its class or a supertype ({@code JsonIgnore} and its relatives, {@code WRITE_ONLY},
 * {@code java.beans.Transient}). {@code JsonProperty} records a field even so. Methods and
 * serializers named by {@code JsonProperty}, {@code JsonGetter}, {@code JsonValue}, {@code
 * JsonAnyGetter} and {@code JsonSerialize} are called.
 *
 * <p>Some types are stored in a form of their own:
 *
 * <ul>
 *   <li>A Hibernate entity, proxy or collection, enhanced or not: what is loaded. The rest is null
 *       and marked {@code unloaded}.
 *   <li>A protobuf message: the fields that are set, under their JSON names.
 *   <li>A Lombok or Kotlin class: its properties. A {@code by lazy} or a lazy getter that has not
 *       run is {@code unloaded}.
 *   <li>The JDK's {@code HttpResponse}: its {@code statusCode}, {@code uri}, {@code headers} and
 *       {@code body}.
 *   <li>A Spring Data {@code Page}: its {@code content}, {@code pageable} and {@code
 *       totalElements}.
 *   <li>An exception inside a value: {@code type}, {@code message} and {@code cause}. If its class
 *       overrides those getters: what its constructor passed on, and its properties.
 *   <li>An exception that a tool throws: the same {@code type} and {@code message}, and its {@code
 *       causes}. If its class computes those, the form above is added as {@code details}.
 *   <li>A date, an enum, an {@code Optional}, a JSON tree of Jackson, Gson or org.json: as the
 *       canonicalizer writes it.
 *   <li>A map whose keys are objects: an array of {@code [key, value]}.
 *   <li>A number that a double would change, NaN, or text with half a surrogate pair: a string that
 *       loses nothing.
 *   <li>Binary: its size and a commitment.
 *   <li>A stream, an iterator, a future or an open resource: its type, marked {@code stream}.
 *   <li>A lambda, an AOP proxy, an interface projection, a {@code @JsonIgnoreType}, or a class with
 *       no property: its type, marked {@code unserializable}.
 * </ul>
 *
 * <p>A {@code PrivateKey}, a {@code SecretKey} or an {@code HttpCookie} is only committed to.
 * Another {@code KeySpec}, or a key whose provider is not the JDK, Bouncy Castle or Corretto,
 * leaves only its type.
 *
 * <p>Each object is read once, and a part that fails or is too large does not affect the others. A
 * part that is:
 *
 * <ul>
 *   <li>Met again: the same content.
 *   <li>Met again, and has a cycle in it: its members that do not nest, such as its id, marked
 *       {@code incomplete}.
 *   <li>Met inside itself, or nearly 400 levels deep: its type, marked {@code unserializable}.
 *   <li>Over 1 MiB with its marks, where each JSON value counts at least 16 bytes: a size and a
 *       commitment for its largest parts.
 *   <li>Over 4 MiB of {@code Wire} bytes: its size and a commitment.
 *   <li>Too large to store, and met again or past the first 2,000,000 values or 128,000,000
 *       characters: its type, marked {@code oversize}.
 * </ul>
 *
 * <p>A {@code Withheld} inside a value that your own serializer writes gets no commitment. Reading
 * a range view of a sorted collection compares its keys.
 *
 * <p>{@code Collections.unmodifiableList} and its relatives are looked through by starting to
 * serialize them, which calls the wrapped collection's {@code writeReplace} if it has one. If that
 * returns a collection of the JDK, the wrapped one is read.
 *
 * <h2>Work that ends later</h2>
 *
 * <p>A tool's result that only promises work is recorded as follows:
 *
 * <ul>
 *   <li>A {@code CompletionStage}, a Guava {@code ListenableFuture}, a Kotlin {@code Deferred} or
 *       {@code Job} that has started: at its end. If its value is another promise, at the end of
 *       that.
 *   <li>From a proxied Kotlin {@code suspend} function: when the function really returns or throws.
 *   <li>A {@code FutureTask} or {@code ForkJoinTask} that is done: by its result.
 *   <li>Any other {@code Future}; a publisher ({@code Flow}, Reactor, RxJava, Mutiny); a Kotlin
 *       {@code Flow} or {@code Sequence}; a {@code Stream}, {@code Callable}, {@code Runnable},
 *       {@code Supplier} or {@code Process}; a Retrofit or OkHttp {@code Call}; a collection or map
 *       with a promise among its first 1,000 values: at once, as {@code unknown}. Nothing is
 *       started or consumed.
 * </ul>
 *
 * <p>Cancelling the {@code CompletableFuture} that the caller gets cancels the tool's. A time-out
 * on it does not, so the real result is still recorded. Every other promise is handed on as it is,
 * so its dependants may run before the receipt is written.
 *
 * <h2>Proxies</h2>
 *
 * <p>A checked exception that a proxied method does not declare arrives in an {@code
 * UndeclaredThrowableException}, so give a plain Kotlin function {@code Throws}. Under a name such
 * as {@code arg0}, {@code s} or {@code p1}, a text, a whole number of three digits or more, or a
 * list of those is kept only as a commitment.
 *
 * <h2>Waits and retries</h2>
 *
 * <p>A writer signs with no lock held, and signs again if the job has changed meanwhile. It waits
 * up to 30 seconds for other processes, and up to 2 minutes for another thread's write to the same
 * job. An interrupt does not stop a write, and stays set. A result that could not be written is
 * tried again after 50 ms, then at doubling intervals of up to 5 seconds. If a start failed but
 * reached the store even so, a {@code refused} result follows it.
 */
@NullMarked
package dev.aer1.journal;

import org.jspecify.annotations.NullMarked;
