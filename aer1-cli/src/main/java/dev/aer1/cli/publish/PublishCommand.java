package dev.aer1.cli.publish;

import static java.util.Objects.requireNonNull;

import dev.aer1.cli.options.ServerOptions;
import dev.aer1.cli.options.StoreOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Text;
import dev.aer1.client.Aer1Client;
import dev.aer1.client.ClientException;
import dev.aer1.client.JobState;
import dev.aer1.client.Publish;
import dev.aer1.client.RemoteJob;
import dev.aer1.client.ShareLink;
import dev.aer1.client.internal.AnchorsDue;
import dev.aer1.journal.AnchorLog;
import dev.aer1.journal.JobSummary;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Anchor;
import dev.aer1.model.display.Wording;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "publish",
    header = "Upload a job to a journal server, and decide who can read it.",
    description = {
      "A job is private until it is shared or made public.",
      "",
      "  upload       sends the lines that the server lacks. The default",
      "  share        prints a new link, which cannot be shown again",
      "  links        lists the ids of the links that work",
      "  revoke LINK  ends the link with this id, or with 'all', every link",
      "  public       lets anyone read the job, and prints its URL",
      "  private      undoes that; links go on working",
      "  unpublish    deletes the server's copy, if the token has that right",
      "  removals     sends all of the store's erasures and retirements",
      "  status       shows the job, or without --job all of the token's jobs"
    })
public final class PublishCommand implements Action {
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(5);
  private static final Duration ANCHOR_WAIT = Duration.ofMinutes(2);

  enum Verb {
    UPLOAD,
    SHARE,
    LINKS,
    REVOKE,
    PUBLIC,
    PRIVATE,
    UNPUBLISH,
    REMOVALS,
    STATUS
  }

  @Parameters(index = "0", arity = "0..1", paramLabel = "ACTION", description = "One of the above.")
  Verb verb = Verb.UPLOAD;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "LINK",
      description = "A link's id, or all.")
  @Nullable String link;

  @Mixin ServerOptions server = new ServerOptions();
  @Mixin StoreOptions store = new StoreOptions();

  @Option(names = "--job", paramLabel = "ID", description = "The job. Default: $AER1_JOB.")
  @Nullable String job;

  @Option(names = "--withhold", description = "With upload: send the lines without their payloads.")
  boolean withhold;

  @Option(
      names = "--follow",
      description =
          "With upload: go on sending, through any outage, until the job is closed and anchored.")
  boolean follow;

  @Option(names = "--share", description = "With upload: print a new link once the job is there.")
  boolean share;

  @Option(
      names = "--entry",
      paramLabel = "ID",
      description = "With share: link to this receipt alone.")
  @Nullable String entry;

  @Override
  public int run(Shell shell) throws IOException, InterruptedException {
    requireFittingOptions();
    Aer1Client client = server.client(shell);
    Optional<String> id = shell.setting(job, "AER1_JOB");
    if (verb == Verb.STATUS && id.isEmpty()) {
      for (JobState state : client.jobs()) {
        shell.println(describe(state));
      }
    } else if (verb == Verb.REMOVALS) {
      long taken = client.publishAllRemovals(store.open(shell));
      shell.note("the server took " + Wording.count(taken, "removal"));
    } else {
      act(
          shell,
          client.job(id.orElseThrow(() -> new Failure("name the job with --job or AER1_JOB"))));
    }
    return 0;
  }

  private void requireFittingOptions() {
    if ((withhold || follow || share) && verb != Verb.UPLOAD) {
      throw new Failure("--withhold, --follow and --share go only with upload");
    } else if (entry != null && verb != Verb.SHARE) {
      throw new Failure("--entry goes only with share");
    } else if ((link != null) != (verb == Verb.REVOKE)) {
      throw new Failure("revoke, and no other action, takes a link's id or 'all'");
    } else if (link != null && !link.matches("all|[0-9a-f]+")) {
      throw new Failure("revoke takes a link's id, not the link. 'aer1 publish links' lists them.");
    }
  }

  private void act(Shell shell, RemoteJob remote) throws IOException, InterruptedException {
    switch (verb) {
      case UPLOAD -> upload(shell, remote);
      case SHARE -> print(shell, entry == null ? remote.share() : remote.share(entry));
      case LINKS -> {
        for (ShareLink each : remote.links()) {
          shell.println(
              Text.safe(
                  each.id()
                      + "  "
                      + each.createdAt()
                      + "  "
                      + each.receiptId().orElse("the whole job")));
        }
      }
      case REVOKE -> revoke(remote, requireNonNull(link));
      case PUBLIC ->
          shell.println(
              Text.safe(
                  remote
                      .makePublic()
                      .publicUrl()
                      .orElseThrow(() -> new Failure("the server did not make the job public"))));
      case PRIVATE -> remote.makePrivate();
      case UNPUBLISH -> {
        existing(remote);
        remote.unpublish();
      }
      case REMOVALS -> throw new IllegalStateException("removals are not of one job");
      case STATUS -> shell.println(describe(existing(remote)));
    }
  }

  private void upload(Shell shell, RemoteJob remote) throws IOException, InterruptedException {
    JournalStore jobs = store.open(shell);
    if (entries(jobs, remote) == 0) {
      if (!follow) {
        throw store.noSuchJob(shell, remote.id());
      }
      shell.note("waiting for job " + remote.id() + " to start in " + store.place(shell));
    }
    while (entries(jobs, remote) == 0) {
      Thread.sleep(POLL.toMillis());
    }
    List<Anchor> anchors = AnchorLog.of(jobs, remote.id()).read();
    JobState state = send(shell, remote, false);
    if (share) {
      print(shell, remote.share());
    }
    shell.note(describe(follow ? follow(shell, remote, state, anchors) : state));
  }

  /** Sends each new line and anchor, until the job is closed and no one is still to anchor it. */
  private JobState follow(Shell shell, RemoteJob remote, JobState sent, List<Anchor> sentAnchors)
      throws IOException, InterruptedException {
    JournalStore jobs = store.open(shell);
    JobState state = sent;
    List<Anchor> known = sentAnchors;
    for (Duration sinceClose = Duration.ZERO; ; Thread.sleep(POLL.toMillis())) {
      // Asked first, since an anchor is kept before its mark goes.
      boolean ended = state.closed() && !AnchorsDue.isDue(jobs, remote.id());
      List<Anchor> anchors = AnchorLog.of(jobs, remote.id()).read();
      if (entries(jobs, remote) != state.entries() || !anchors.equals(known)) {
        known = anchors;
        state = send(shell, remote, true);
      }
      sinceClose = state.closed() ? sinceClose.plus(POLL) : sinceClose;
      if (ended) {
        return state;
      } else if (sinceClose.compareTo(ANCHOR_WAIT) > 0) {
        shell.note("the job's anchor has not come; run 'aer1 publish' again once it has");
        return state;
      }
    }
  }

  private JobState send(Shell shell, RemoteJob remote, boolean again)
      throws IOException, InterruptedException {
    JournalStore jobs = store.open(shell);
    Publish what = withhold ? Publish.WITHOUT_PAYLOADS : Publish.WHOLE;
    while (true) {
      try {
        return again ? remote.extend(jobs, what) : remote.publish(jobs, what);
      } catch (ClientException e) {
        if (!follow || !e.isTemporary()) {
          throw e;
        }
        shell.note("will try again: " + e.getMessage());
        Thread.sleep(
            Math.max(OUTAGE_PAUSE.toMillis(), e.retryAfter().orElse(OUTAGE_PAUSE).toMillis()));
      }
    }
  }

  /** The server confirms an id that it does not know, and a typing error must not pass for done. */
  private static void revoke(RemoteJob remote, String id) throws IOException {
    if (id.equals("all")) {
      existing(remote);
      remote.revokeAll();
    } else if (remote.links().stream().anyMatch(link -> link.id().equals(id))) {
      remote.revoke(id);
    } else {
      throw new Failure(
          "job " + remote.id() + " has no link with that id. 'aer1 publish links' lists them.");
    }
  }

  private static JobState existing(RemoteJob remote) throws IOException {
    return remote
        .state()
        .orElseThrow(
            () -> new Failure("the server has no job " + remote.id() + " under this token"));
  }

  private static long entries(JournalStore jobs, RemoteJob remote) throws IOException {
    return JobSummary.read(jobs, remote.id()).map(JobSummary::entries).orElse(0L);
  }

  private static void print(Shell shell, ShareLink link) throws IOException {
    shell.println(Text.safe(link.url()));
    shell.out().flush();
    shell.note("anyone with this link can read it, until 'aer1 publish revoke " + link.id() + "'");
  }

  private static String describe(JobState state) {
    return Text.safe(
        state.jobId()
            + ": "
            + Wording.count(state.entries(), "entry", "entries")
            + (state.published() ? " published" : " logged")
            + (state.withheld() ? " without payloads" : "")
            + (state.erasures() > 0 ? ", " + Wording.count(state.erasures(), "erasure") : "")
            + (state.closed() ? ", closed" : ", not closed")
            + state.publicUrl().map(", public at "::concat).orElse(", not public"));
  }
}
