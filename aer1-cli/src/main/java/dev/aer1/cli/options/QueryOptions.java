package dev.aer1.cli.options;

import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Shell;
import dev.aer1.journal.store.JobLines;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.journal.store.format.JobIds;
import dev.aer1.model.FormatException;
import dev.aer1.model.Outcome;
import dev.aer1.search.CallQuery;
import dev.aer1.verify.IssuerSecret;
import dev.aer1.verify.read.RecordedApproval;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which calls to find. */
public final class QueryOptions {
  enum Decision {
    APPROVED,
    DENIED
  }

  @Parameters(
      paramLabel = "WORD",
      description =
          "A whole word or phrase in a call, or in its job's goal or labels. All must occur.")
  List<String> words = new ArrayList<>();

  @Option(names = "--tool", paramLabel = "NAME", description = "Only calls of this tool.")
  @Nullable String tool;

  @Option(
      names = "--outcome",
      paramLabel = "WORD",
      description = "succeeded, failed, cancelled, refused or unknown.")
  @Nullable Outcome outcome;

  @Option(names = "--badge", paramLabel = "WORD", description = "executed, observed or logged.")
  @Nullable String badge;

  @Option(
      names = "--label",
      paramLabel = "NAME=VALUE",
      description = "Only calls with this label, of their own or their job's.")
  List<String> labels = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only calls begun from then on: a UTC date, or a time such as 2027-01-04T09:30:00Z.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only calls begun before then.")
  @Nullable String until;

  @Option(names = "--job", paramLabel = "ID", description = "Only calls in this job.")
  @Nullable String job;

  @Option(
      names = "--conversation",
      paramLabel = "ID",
      description =
          "Only this conversation: the id of one of its jobs, or your own id for it, which needs the key.")
  @Nullable String conversation;

  @Option(names = "--approval", paramLabel = "WORD", description = "approved or denied.")
  @Nullable Decision approval;

  @Option(
      names = "--approver",
      paramLabel = "NAME",
      description = "Only calls that this person approved or denied. Needs the key.")
  @Nullable String approver;

  @Option(
      names = "--caller",
      paramLabel = "NAME",
      description = "Only calls that this person asked for. Needs the key.")
  @Nullable String caller;

  @Mixin KeyOptions key = new KeyOptions();

  @Option(
      names = "--receipt",
      paramLabel = "ID",
      description = "Only the call with this receipt id or call id.")
  @Nullable String receipt;

  @Option(
      names = "--where",
      paramLabel = "TEST",
      description = "A comparison such as '/inputs/amount>500', with = != < <= > or >=.")
  List<String> comparisons = new ArrayList<>();

  public CallQuery query(Shell shell, JournalStore store) throws IOException {
    CallQuery query = CallQuery.ALL;
    for (String word : words) {
      query = query.word(word);
    }
    for (String label : labels) {
      String[] parts = label.split("=", 2);
      if (parts.length < 2) {
        throw new Failure("--label " + label + " is not like NAME=VALUE");
      }
      query = query.label(parts[0], parts[1]);
    }
    for (String comparison : comparisons) {
      query = query.where(comparison);
    }
    query = tool == null ? query : query.tool(tool);
    query = outcome == null ? query : query.outcome(outcome);
    query = badge == null ? query : query.badge(badge);
    query = since == null ? query : query.since(TimeOption.parse("--since", since));
    query = until == null ? query : query.until(TimeOption.parse("--until", until));
    query = job == null ? query : query.job(job);
    query = receipt == null ? query : query.receipt(receipt);
    if (approval != null) {
      query =
          query.where(
              RecordedApproval.POINTER + "/decision=" + approval.name().toLowerCase(Locale.ROOT));
    }
    if (approver != null) {
      String pseudonym = secret(shell, "--approver").callerId(approver);
      query = query.where(RecordedApproval.POINTER + "/approver=" + pseudonym);
    }
    if (caller != null) {
      query = query.where("/caller/id=" + secret(shell, "--caller").callerId(caller));
    }
    if (conversation == null) {
      return query;
    }
    return isJobId(conversation, store)
        ? query.conversation(conversation)
        : query.conversation(
            conversation, secret(shell, "--conversation names no job, and your own id for one"));
  }

  private IssuerSecret secret(Shell shell, String whatFor) {
    try {
      return key.secret(shell);
    } catch (IOException e) {
      throw new Failure(whatFor + " needs the issuer's --key: " + Failure.describe(e), e);
    }
  }

  private static boolean isJobId(String id, JournalStore store) throws IOException {
    if (JobIds.first(id).matches("c-[0-9a-f]{32}")) {
      return true;
    }
    try (JobLines lines = store.open(id)) {
      return !lines.isEmpty();
    } catch (FormatException noJobCanHaveIt) {
      return false;
    }
  }
}
