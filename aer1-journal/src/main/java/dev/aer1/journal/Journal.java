package dev.aer1.journal;

import dev.aer1.journal.RecordingException.Reason;
import dev.aer1.journal.capture.Capture;
import dev.aer1.journal.chain.WriterTrust;
import dev.aer1.journal.draft.Draft;
import dev.aer1.journal.draft.OwnEntries;
import dev.aer1.journal.draft.Recorder;
import dev.aer1.journal.ledger.Ledger;
import dev.aer1.journal.ledger.Witnessing;
import dev.aer1.journal.ledger.write.JournalLedger;
import dev.aer1.journal.ledger.write.LedgerIssuer;
import dev.aer1.journal.store.Catalog;
import dev.aer1.journal.store.FileNames;
import dev.aer1.journal.store.JobQuery;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.journal.write.Listeners;
import dev.aer1.journal.write.Retries;
import dev.aer1.journal.write.Settings;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.internal.Syntax;
import dev.aer1.verify.Identity;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Trust;
import dev.aer1.verify.VerifyingKey;
import dev.aer1.verify.chain.ChainEnd;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An issuer's key and a store: the place where jobs are started and found. Make one and share it;
 * it is thread-safe. It contacts no host, unless it is given {@link Builder#anchoring} or {@link
 * Builder#witnesses}.
 *
 * <p>Closing it closes the jobs that {@link #start} began and that are still held. Jobs that were
 * reached by id or by conversation may be shared with other processes, so they stay open.
 */
public final class Journal implements AutoCloseable {
  private final Settings settings;
  private final Redaction redaction;
  private final List<Conversations> served = new CopyOnWriteArrayList<>();
  private final HeldJobs held = new HeldJobs();
  private final Anchoring.@Nullable Running anchoring;
  private final Witnessing.@Nullable Running witnessing;
  private final boolean ownsLedger;
  private final HealthCheck check;
  private volatile boolean closed;

  private Journal(
      Settings settings,
      Redaction redaction,
      Anchoring.@Nullable Running anchoring,
      Witnessing.@Nullable Running witnessing,
      boolean ownsLedger) {
    this.witnessing = witnessing;
    this.ownsLedger = ownsLedger;
    this.anchoring = anchoring;
    this.settings = settings;
    this.redaction = redaction;
    this.check = new HealthCheck(settings);
  }

  /**
   * Opens a journal in a folder, signing as issuer {@code local} with {@link #defaultKeyFile},
   * which is made on first use.
   *
   * @throws UncheckedIOException if the key cannot be read or made
   */
  public static Journal local(Path directory) {
    Path key = defaultKeyFile();
    if (key.toAbsolutePath().normalize().startsWith(directory.toAbsolutePath().normalize())) {
      throw new IllegalArgumentException(
          "the key " + key + " would lie among the receipts; choose another folder for them");
    }
    try {
      return builder()
          .store(JournalStore.files(directory))
          .identity(Identity.readOrCreate(key))
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read or make the key " + key, e);
    }
  }

  /** Returns {@code default.key} in the folder {@code $AER1_HOME}, or else in {@code ~/.aer1}. */
  public static Path defaultKeyFile() {
    String home = System.getenv().getOrDefault("AER1_HOME", "");
    Path folder =
        home.isEmpty() ? Path.of(System.getProperty("user.home"), ".aer1") : Path.of(home);
    return folder.resolve("default.key");
  }

  /** Returns a builder, which needs a store and an identity. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts a job with a new id, and writes its first line. */
  public Job start(String goal) {
    return start(goal, Map.of());
  }

  /** Starts a job with labels, by which {@link #jobs} can find it. */
  public Job start(String goal, Map<String, String> labels) {
    Recorder recorder = settings.recorder();
    String id = recorder.now().substring(0, "yyyy-mm-dd".length()) + "-" + recorder.randomId();
    return opened(hold(id, Job.Hold.STARTED, goal, labels));
  }

  /** Returns the job with an id of your choice. If there is none, it starts on first use. */
  public Job job(String id) {
    return job(id, "", Map.of());
  }

  /**
   * As {@link #job(String)}, with the goal and labels that the job gets if it has to start. Labels
   * that come too late for its first line go into the attribute {@code labels} of its next calls.
   */
  public Job job(String id, String goal, Map<String, String> labels) {
    return hold(requireUsable(id), Job.Hold.NAMED, goal, labels);
  }

  /**
   * Returns an open job, to carry on or to close.
   *
   * @throws RecordingException if there is no such job, or if it is closed or cannot be trusted
   */
  public Job resume(String id) {
    if (summary(requireUsable(id)).isEmpty()) {
      throw new RecordingException(Reason.NO_SUCH_JOB, id, "does not exist");
    }
    return opened(job(id));
  }

  /**
   * Returns the job of a host's conversation, whose id is a pseudonym of the host's. It starts on
   * first use. A write after it was closed starts a job that names the closed one and its root
   * hash.
   *
   * @throws IllegalArgumentException if the id is blank
   */
  public Job conversation(String conversationId) {
    return conversation(conversationId, "", Map.of());
  }

  /** As {@link #conversation(String)}, with the goal and labels of each job that has to start. */
  public Job conversation(String conversationId, String goal, Map<String, String> labels) {
    if (conversationId.isBlank()) {
      throw new IllegalArgumentException(
          "the conversation id is blank, so unrelated callers would share its job");
    }
    return hold(settings.recorder().jobIdOf(conversationId), Job.Hold.CONVERSATION, goal, labels);
  }

  /** Returns the store's jobs, oldest first. One that cannot be read is logged and left out. */
  public List<JobSummary> jobs() throws IOException {
    return jobs(JobQuery.ALL).jobs();
  }

  /** Returns a page of the store's jobs, such as {@code JobQuery.newest(50)}. */
  public Catalog.Page jobs(JobQuery query) throws IOException {
    Catalog.Page page = settings.store().catalog().jobs(query);
    page.unreadable().values().forEach(Listeners::warn);
    return page;
  }

  /** Streams a job's lines, for the verifier or for {@code Calls.read}. The caller closes it. */
  public InputStream read(String jobId) throws IOException {
    return settings.store().read(jobId);
  }

  /** Returns the store. */
  public JournalStore store() {
    return settings.store();
  }

  /** Returns the issuer's ledger, which shows that the store still has all its jobs. */
  public Ledger ledger() {
    return settings.ledger();
  }

  /** Tells how far behind the ledger's witnesses are, if it has any. */
  public Optional<Witnessing.Status> witnessStatus() {
    return witnessing == null ? Optional.empty() : Optional.of(witnessing.status());
  }

  /**
   * Tells whether calls can be recorded now. It probes the store and has the signer sign, at most
   * once a second however often it is asked, and returns within three seconds whatever they do.
   */
  public Health health() {
    return new Health(
        closed ? Optional.of(Reason.JOB_CLOSED) : check.problem(),
        held.all().stream().mapToLong(Job::resultsWaiting).sum(),
        ledger().status().lag(),
        witnessStatus().map(Witnessing.Status::lag));
  }

  /** Returns the key that verifies what this journal signs. */
  public VerifyingKey publicKey() {
    return settings.recorder().publicKey();
  }

  /**
   * Refuses new calls, waits for those in flight, and closes the jobs that this journal started. It
   * then tries once, for up to five seconds, to enter its last writes in the ledger.
   *
   * @throws RecordingException if a job's last lines could not be written. No thread is left to try
   *     again, so call this once more when the store works.
   */
  @Override
  public void close() {
    closed = true;
    served.forEach(Conversations::close);
    RecordingException failure = null;
    for (Job job : held.all()) {
      try {
        job.shutDown();
      } catch (RecordingException e) {
        if (failure == null) {
          failure = e;
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (anchoring != null) {
      anchoring.close();
    }
    settings.retries().close(settings.closeTimeout());
    if (ownsLedger) {
      settings.ledger().close();
    }
    if (witnessing != null) {
      witnessing.close();
    }
    settings.store().releaseThreads();
    if (failure != null) {
      throw failure;
    }
  }

  Settings settings() {
    return settings;
  }

  void remember(Job job) {
    requireOpen(job.firstId());
    held.used(job);
  }

  void forget(Job job) {
    held.forget(job);
  }

  List<Job> held() {
    return held.all();
  }

  void closeFirst(Conversations conversations) {
    served.add(conversations);
    if (closed) {
      conversations.close();
    }
  }

  Job request(String goal, Map<String, String> labels) {
    return hold(
        "r-" + settings.recorder().randomId().replace("-", ""), Job.Hold.REQUEST, goal, labels);
  }

  /** Returns the handle that is writing a job, or else one that no one shares. */
  Job handleOf(String jobId) {
    Job job = held.find(JobIds.first(jobId));
    return job != null && job.id().equals(jobId)
        ? job
        : newJob(jobId, Job.Hold.NAMED, "", Map.of());
  }

  private Job hold(String id, Job.Hold hold, String goal, Map<String, String> labels) {
    requireOpen(id);
    Job job = held.find(id);
    return (job != null ? job : held.share(newJob(id, hold, goal, labels))).labelled(labels);
  }

  private Job newJob(String id, Job.Hold hold, String goal, Map<String, String> labels) {
    Settings own = settings.forJob();
    return new Job(this, own, id, hold, goal, labels);
  }

  private Job opened(Job job) {
    try {
      remember(job);
      job.open();
      return job;
    } catch (RecordingException e) {
      forget(job);
      throw e;
    }
  }

  private Optional<JobSummary> summary(String id) {
    try {
      return JobSummary.read(settings.store(), id);
    } catch (IOException e) {
      throw new RecordingException(Reason.STORE_FAILED, id, "could not be read", e);
    }
  }

  private void requireOpen(String jobId) {
    if (closed) {
      throw new RecordingException(Reason.JOB_CLOSED, jobId, "belongs to a journal that is closed");
    }
  }

  /**
   * An id goes into every line and a file name as it is, so it cannot be redacted or cut. One that
   * the store has already gives nothing more away.
   */
  private String requireUsable(String id) {
    FileNames.encode(JobIds.after(ChainEnd.before(Syntax.requireText(Members.JOB_ID, id))));
    if (redaction.refusesId(id) && summary(id).isEmpty()) {
      throw new FormatException(Members.JOB_ID, "the job id looks like a secret; choose another");
    }
    return id;
  }

  /** Collects a journal's settings. Not thread-safe. */
  public static final class Builder {
    private @Nullable JournalStore store;
    private @Nullable Signer signer;
    private @Nullable IssuerSecret secret;
    private String issuer = "local";
    private @Nullable Trust trust;
    private Redaction redaction = Redaction.standard();
    private @Nullable Function<Object, String> serializer;
    private Clock clock = Clock.systemUTC();
    private @Nullable Anchoring anchoring;
    private @Nullable Witnessing witnesses;
    private final List<JournalListener> listeners = new ArrayList<>();
    private Duration closeTimeout = Duration.ofSeconds(30);
    private long keyWindow = Long.MAX_VALUE;
    private boolean runUnrecorded;
    private boolean keepsLedger = true;
    private @Nullable JournalLedger sharedLedger;

    private Builder() {}

    /** Sets where jobs lie. */
    public Builder store(JournalStore store) {
      this.store = store;
      return this;
    }

    /** Sets the signing key and the issuer's secret. */
    public Builder identity(Identity identity) {
      return identity(identity.key(), identity.secret());
    }

    /** Signs with a key that lies elsewhere, such as in a JCA provider or a KMS. */
    public Builder identity(Signer signer, IssuerSecret secret) {
      this.signer = signer;
      this.secret = secret;
      return this;
    }

    /** Sets the name in the {@code EXECUTED BY} badge. The default is {@code local}. */
    public Builder issuer(String name) {
      this.issuer = Syntax.requireIssuer(name);
      return this;
    }

    /** Adds keys, besides its own, whose lines this journal will extend: earlier or peers' keys. */
    public Builder trust(Trust more) {
      this.trust = trust == null ? more : trust.plus(more);
      return this;
    }

    /** Replaces {@link Redaction#standard}, usually with an extension of it. */
    public Builder redaction(Redaction rules) {
      this.redaction = rules;
      return this;
    }

    /** Has Java values turned into JSON text by your own serializer. */
    public Builder serializer(Function<Object, String> toJson) {
      this.serializer = toJson;
      return this;
    }

    /** Sets the clock that dates receipts. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /** Has jobs anchored in the background, by an {@code Anchorer} of aer1-client. */
    public Builder anchoring(Anchoring anchoring) {
      this.anchoring = anchoring;
      return this;
    }

    /** Has the ledger cosigned in the background, by the {@code Witnesses} of aer1-client. */
    public Builder witnesses(Witnessing witnesses) {
      this.witnesses = witnesses;
      return this;
    }

    /** Adds a listener. */
    public Builder listener(JournalListener listener) {
      listeners.add(listener);
      return this;
    }

    /** Sets how long closing a job waits for its calls in flight. The default is 30 seconds. */
    public Builder closeTimeout(Duration timeout) {
      if (timeout.isNegative()) {
        throw new IllegalArgumentException("closeTimeout is negative: " + timeout);
      }
      this.closeTimeout = timeout;
      return this;
    }

    /**
     * Looks for a repeated {@link LoggedCall#key} only in so many of a job's last bytes, not in all
     * of it. That bounds the work of a process that writes one report and exits.
     */
    public Builder keyWindow(long bytes) {
      if (bytes <= 0) {
        throw new IllegalArgumentException("keyWindow is not positive: " + bytes);
      }
      this.keyWindow = bytes;
      return this;
    }

    /**
     * Lets tools run without receipts while the store fails, instead of refusing them. How many
     * ran, and when, is recorded once it works again, if this process lives to see that. A signer
     * that fails is no such outage.
     */
    public Builder runUnrecordedDuringOutages() {
      this.runUnrecorded = true;
      return this;
    }

    /**
     * Leaves the ledger alone, unless {@link Journal#ledger} is called. A job that is deleted
     * before some other writer enters it then leaves no trace. A store in memory is used so, unless
     * it has witnesses.
     */
    public Builder withoutLedger() {
      this.keepsLedger = false;
      return this;
    }

    /**
     * Has another journal of the same store and issuer enter this one's writes, so that many
     * short-lived journals share a thread and its checkpoints. Close that journal last.
     */
    public Builder ledgerOf(Journal other) {
      this.sharedLedger = other.settings.ledger();
      return this;
    }

    /** Returns the journal. Nothing is written until a job starts. */
    public Journal build() {
      if (store == null) {
        throw new IllegalStateException("a journal needs a store: see JournalStore.files");
      }
      if (signer == null || secret == null) {
        throw new IllegalStateException("a journal needs an identity: see Identity.create");
      }
      if (witnesses != null && !keepsLedger) {
        throw new IllegalStateException("witnesses need the ledger: leave out withoutLedger");
      }
      Recorder recorder =
          new Recorder(issuer, signer, secret, new Capture(redaction.rules(), serializer), clock);
      WriterTrust trusted = new WriterTrust(signer, trust);
      if (trust != null || !(signer instanceof SigningKey)) {
        requireAcceptable(recorder, trusted);
      }
      Anchoring.Running running =
          anchoring == null
              ? null
              : anchoring.start(store, secret, trusted.known(), new Listeners(listeners)::anchored);
      List<JournalListener> told = new ArrayList<>(listeners);
      if (running != null) {
        told.add(running);
      }
      JournalLedger ledger =
          sharedLedger != null
              ? sharedLedger
              : new JournalLedger(
                  store,
                  new LedgerIssuer(issuer, signer, secret, trusted, clock),
                  keepsLedger && (store.isDurable() || witnesses != null),
                  new Listeners(listeners));
      return new Journal(
          new Settings(
              store,
              recorder,
              trusted,
              ledger,
              new Listeners(told),
              new Retries(),
              closeTimeout,
              keyWindow,
              runUnrecorded),
          redaction,
          running,
          witnesses == null ? null : witnesses.start(ledger),
          sharedLedger == null);
    }

    /** Finds a revoked key, or a signer with another key than it names, before a job is spoilt. */
    private static void requireAcceptable(Recorder recorder, WriterTrust trust) {
      Draft trial = new OwnEntries(recorder, "", Map.of()).opening(null);
      Optional<String> fault;
      try {
        Receipt signed = recorder.sign(trial, null).receipt();
        fault = trust.toCheck(signed).fault(signed);
      } catch (RecordingException e) {
        throw new IllegalArgumentException("the signer does not work: " + e.getCause(), e);
      }
      if (fault.isPresent()) {
        throw new IllegalArgumentException("this journal's receipts would fail: " + fault.get());
      }
    }
  }
}
