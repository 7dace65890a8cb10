package dev.aer1.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.canonical.JsonException;
import dev.aer1.canonical.JsonReader;
import dev.aer1.cli.options.JournalInput;
import dev.aer1.cli.options.KeyOptions;
import dev.aer1.cli.shell.Action;
import dev.aer1.cli.shell.Failure;
import dev.aer1.cli.shell.Input;
import dev.aer1.cli.shell.Shell;
import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.cli.shell.Text;
import dev.aer1.cli.view.ReportView;
import dev.aer1.model.FormatException;
import dev.aer1.model.Members;
import dev.aer1.model.Receipt;
import dev.aer1.model.json.JsonString;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import dev.aer1.verify.read.Call;
import dev.aer1.verify.read.CheckedJournal;
import dev.aer1.verify.read.Disclosure;
import dev.aer1.verify.read.Mark;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "disclose",
    header = "Open one commitment, or check a value against it.",
    description = {
      "With --entry and --pointer, the issuer prints a disclosure: one salt, and no content.",
      "With --check and --value, anyone tests a value. That exits with 1 if it differs, and else as 'verify' does.",
      "A caller's name is at /caller/name, and an approver's at /attributes/aer1.approval/name.",
      "With --name, the issuer lists the entries that have that name's pseudonym. That exits with 1 if there are none.",
      "With none of these, it lists the job's commitments."
    })
public final class DiscloseCommand implements Action {
  /** What the issuer gives. */
  static final class Opening {
    @Option(
        names = "--entry",
        paramLabel = "SEQ|ID",
        required = true,
        description = "The receipt's position or id.")
    String entry = "";

    @Option(
        names = "--pointer",
        paramLabel = "POINTER",
        required = true,
        description = "The value's place, such as /inputs/password.")
    String pointer = "";
  }

  /** What the holder of a value gives. */
  static final class Checking {
    @Option(
        names = "--check",
        paramLabel = "FILE",
        required = true,
        description = "The issuer's disclosure.")
    Input disclosure = Input.STANDARD;

    @Option(
        names = "--value",
        paramLabel = "FILE",
        required = true,
        description = "The value: JSON, or the exact bytes of binary or wire content.")
    Input value = Input.STANDARD;

    @Option(names = "--text", description = "The value is a plain text, not JSON.")
    boolean text;

    @Option(
        names = "--integrity-only",
        description = "Exit with 0 for a match in an intact job too.")
    boolean integrityOnly;
  }

  @ArgGroup(exclusive = false)
  @Nullable Opening opening;

  @ArgGroup(exclusive = false)
  @Nullable Checking checking;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "A caller or an approver. Needs the secret, and proves nothing to others.")
  @Nullable String name;

  @Mixin KeyOptions key = new KeyOptions();
  @Mixin JournalInput input = new JournalInput();

  @Override
  public int run(Shell shell) throws IOException {
    if (opening != null && checking != null) {
      throw new Failure(
          "--check takes the entry and the pointer from the disclosure; leave them out");
    }
    if (name != null && (opening != null || checking != null)) {
      throw new Failure("--name goes with neither --entry nor --check");
    }
    CheckedJournal journal = input.verify(shell, Verifier::singleReceipt);
    if (journal.isBroken()) {
      shell.note(input.name(shell) + " cannot be relied on: " + journal.report());
      return journal.report().verdict().exitCode();
    } else if (checking != null) {
      return check(shell, journal, checking);
    } else if (opening != null) {
      Receipt receipt = JournalInput.entry(journal, opening.entry);
      shell.println(Disclosure.of(key.secret(shell), receipt, opening.pointer).toJson());
    } else if (name != null) {
      return listEntriesOf(shell, journal, key.secret(shell).callerId(name));
    } else {
      list(shell, journal);
    }
    return 0;
  }

  private static void list(Shell shell, CheckedJournal journal) throws IOException {
    shell.println(shell.terminal().paint(Style.DIM, "ENTRY  POINTER"));
    try (Stream<Receipt> receipts = journal.receipts()) {
      for (Iterator<Receipt> each = receipts.iterator(); each.hasNext(); ) {
        Call call = Call.of(each.next());
        for (Mark mark : call.marks()) {
          if (mark.commitment().isPresent()) {
            String what = String.join(", ", mark.as()) + ", in " + call.tool().name();
            shell.println(entryOf(call) + Text.safe("  " + mark.pointer() + "  (" + what + ")"));
          }
        }
      }
    }
  }

  private static int listEntriesOf(Shell shell, CheckedJournal journal, String pseudonym)
      throws IOException {
    shell.println("pseudonym " + pseudonym);
    boolean found = false;
    try (Stream<Receipt> receipts = journal.receipts()) {
      for (Iterator<Receipt> each = receipts.iterator(); each.hasNext(); ) {
        Call call = Call.of(each.next());
        List<String> roles = new ArrayList<>();
        if (call.payload().object(Members.CALLER).string(Members.ID).orElse("").equals(pseudonym)) {
          roles.add("caller");
        }
        call.approval()
            .filter(approval -> approval.approver().equals(pseudonym))
            .ifPresent(approval -> roles.add(approval.approved() ? "approved" : "denied"));
        if (!roles.isEmpty()) {
          found = true;
          shell.println(
              entryOf(call)
                  + "  "
                  + String.join(", ", roles)
                  + Text.safe("  (in " + call.tool().name() + ")"));
        }
      }
    }
    if (!found) {
      shell.note(
          "no entry has this pseudonym: the name differs, or the secret is another issuer's");
    }
    return found ? 0 : 1;
  }

  private static String entryOf(Call call) {
    return Text.padLeft(
        call.seq().isPresent() ? Long.toString(call.seq().getAsLong()) : call.receipt().id(), 5);
  }

  private int check(Shell shell, CheckedJournal journal, Checking given) throws IOException {
    Disclosure disclosure = given.disclosure.readObject(shell, Disclosure::of);
    Receipt receipt = JournalInput.entry(journal, disclosure.receiptId());
    boolean isText = !disclosure.markIn(receipt).overBytes();
    boolean matches =
        given.value.read(shell, isText, value -> matches(disclosure, receipt, value, given.text));
    String place = Text.safe(disclosure.pointer()) + " of receipt " + receipt.id();
    if (!matches) {
      shell.println(
          shell.terminal().label(Style.RED_LABEL, "no match")
              + " this value and this salt do not give the commitment at "
              + place);
      return Verdict.FAILED.exitCode();
    }
    shell.println(
        shell.terminal().label(Style.GREEN_LABEL, "match") + " this is the value at " + place);
    new ReportView(shell).print(input.name(shell), journal.report());
    return VerifyCommand.exitCode(journal.report().verdict(), given.integrityOnly);
  }

  private static boolean matches(
      Disclosure disclosure, Receipt receipt, byte[] value, boolean asText) {
    if (disclosure.markIn(receipt).overBytes()) {
      return disclosure.matches(receipt, value);
    } else if (asText) {
      // Editors and echo end a file with a line break, which the value may or may not have had.
      String text = decode(value);
      return disclosure.matches(receipt, new JsonString(text))
          || disclosure.matches(receipt, new JsonString(text.replaceFirst("\\r?\\n\\z", "")));
    }
    try {
      return disclosure.matches(receipt, JsonReader.read(value));
    } catch (JsonException e) {
      throw new FormatException(e.rule(), e.getMessage() + ". If it is a plain text, add --text.");
    }
  }

  private static String decode(byte[] value) {
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(value))
          .toString()
          .replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new FormatException("unicode", "the text is not UTF-8");
    }
  }
}
