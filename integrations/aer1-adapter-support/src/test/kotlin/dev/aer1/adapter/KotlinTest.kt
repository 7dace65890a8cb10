package dev.aer1.adapter

import com.google.common.util.concurrent.SettableFuture
import dev.aer1.journal.DeclaredTool
import dev.aer1.journal.FaultyStore
import dev.aer1.journal.Fixture
import dev.aer1.journal.ReceiptingToolWrapper
import dev.aer1.journal.RecordingException
import dev.aer1.journal.contract.JavaToolContract
import dev.aer1.journal.store.JournalStore
import io.reactivex.rxjava3.core.Single
import java.io.IOException
import java.util.function.Supplier
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.async
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.future.await
import kotlinx.coroutines.future.future
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlinx.coroutines.yield
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Nested
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.Timeout
import reactor.core.publisher.Mono

/** Real `suspend` functions, and the promises of libraries that the journal knows only by name. */
@Timeout(120)
class KotlinTest {
    private val store = FaultyStore(JournalStore.memory())
    private val fixture = Fixture(store)
    private val tools = ReceiptingToolWrapper.of(fixture.journal().job("job"))

    interface Payments {
        @DeclaredTool(name = "refund") suspend fun refund(order: Int, password: String): Any?
    }

    fun interface Lookup {
        @DeclaredTool(readOnly = true) suspend fun find(): String
    }

    private fun ReceiptingToolWrapper.payments(work: suspend () -> Any?): Payments =
        proxy(
            Payments::class.java,
            object : Payments {
                override suspend fun refund(order: Int, password: String) = work()
            },
        )

    private fun last(vararg path: String) = Fixture.at(fixture.last("job"), *path)

    @Nested
    inner class Suspending : JavaToolContract() {
        private fun start(tool: Supplier<Any>) =
            CoroutineScope(Dispatchers.IO).future {
                ReceiptingToolWrapper.of(job)
                    .payments {
                        val running = later(tool)
                        yield()
                        // Awaiting the failure itself would throw a copy of it.
                        running.handle { _, _ -> }.await()
                        running.join()
                    }
                    .refund(1, "")
            }

        override fun call(tool: Supplier<Any>) {
            start(tool).join()
        }

        override fun cancel() = cancel { start(it) }
    }

    @Test
    fun `records the arguments by name and not the continuation`() {
        val payments =
            object : Payments {
                override suspend fun refund(order: Int, password: String): String {
                    yield()
                    return "paid"
                }
            }

        val result = runBlocking { tools.proxy(Payments::class.java, payments).refund(7, "hunter2") }

        assertThat(result).isEqualTo("paid")
        assertThat(last("inputs")).isEqualTo("""{"order":7,"password":"[REDACTED]"}""")
        assertThat(last("outputs")).isEqualTo("paid")
    }

    @Test
    fun `a function that never suspends is recorded too`() {
        assertThat(runBlocking { tools.payments { "paid" }.refund(1, "") }).isEqualTo("paid")
        assertThat(fixture.story("job")).endsWith("refund start", "refund succeeded")
    }

    @Test
    fun `a checked exception reaches the caller unwrapped, before or after a suspension`() {
        for (suspends in listOf(false, true)) {
            val payments =
                tools.payments {
                    if (suspends) yield()
                    throw IOException("card declined")
                }

            val thrown = runBlocking { runCatching { payments.refund(1, "") } }.exceptionOrNull()

            assertThat(thrown).isExactlyInstanceOf(IOException::class.java)
            assertThat(last("error", "message")).isEqualTo("card declined")
        }
    }

    @Test
    fun `a tail call resumes the caller on its own thread`() {
        val payments =
            object : Payments {
                override suspend fun refund(order: Int, password: String): Any? =
                    withContext(Dispatchers.IO) { delay(20) }
            }

        runBlocking {
            val before = Thread.currentThread()
            tools.proxy(Payments::class.java, payments).refund(1, "")
            assertThat(Thread.currentThread()).isSameAs(before)
        }
    }

    @Test
    fun `a read-only result that cannot be written is not handed out`() {
        val lookup =
            tools.proxy(
                Lookup::class.java,
                Lookup {
                    yield()
                    store.fault = FaultyStore.Fault.BEFORE_WRITING
                    "found"
                },
            )

        val thrown = runBlocking { runCatching { lookup.find() } }.exceptionOrNull()
        store.fault = FaultyStore.Fault.NONE

        assertThat(thrown).isInstanceOf(RecordingException::class.java)
    }

    @Test
    fun `a deferred, a job and a listenable future are recorded at their ends`() {
        val deferred = CompletableDeferred<String>()
        val job = Job()
        val listenable = SettableFuture.create<String>()
        for (promise in listOf(deferred, job, listenable)) {
            assertThat(tools.call<Any, RuntimeException>(Fixture.WRITE, 1) { promise }).isSameAs(promise)
        }
        assertThat(fixture.story("job")).endsWith("refund start", "refund start", "refund start")

        job.cancel()
        listenable.setException(IOException("card declined"))
        deferred.complete("paid")

        assertThat(fixture.story("job"))
            .endsWith("refund cancelled", "refund failed", "refund succeeded")
        assertThat(last("outputs")).isEqualTo("paid")
    }

    @Test
    fun `work that has not begun is unknown and is not begun`() {
        var begun = false
        val promises =
            listOf<Any>(
                flow<Int> { begun = true },
                sequence<Int> { begun = true },
                CoroutineScope(Dispatchers.Unconfined).async(start = CoroutineStart.LAZY) { begun = true },
                Mono.fromRunnable<Int> { begun = true },
                Single.fromCallable { begun = true },
            )

        for (promise in promises) {
            tools.call<Any, RuntimeException>(Fixture.WRITE, 1) { promise }
            assertThat(last("call", "outcome")).isEqualTo("unknown")
        }
        assertThat(begun).isFalse()
    }

    class Declined(override val message: String) : RuntimeException()

    @Test
    fun `a failed Result is a failure, before or after a suspension`() {
        for (suspends in listOf(false, true)) {
            val failure = Result.failure<String>(Declined("over the limit"))
            val payments =
                tools.payments {
                    if (suspends) yield()
                    failure
                }

            runBlocking { assertThat(payments.refund(1, "") == failure).isTrue() }

            assertThat(last("call", "outcome")).isEqualTo("failed")
            assertThat(last("error", "message")).isEqualTo("over the limit")
        }
    }
}
