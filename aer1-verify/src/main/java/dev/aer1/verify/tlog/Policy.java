package dev.aer1.verify.tlog;

import dev.aer1.model.FormatException;
import dev.aer1.verify.tlog.protocol.Text;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Which logs and witnesses a reader trusts, and how many witnesses must agree
 * (c2sp.org/tlog-policy). Immutable.
 *
 * <pre>
 * witness a witness.example+24b5d9fe+BP0X... https://witness.example
 * witness b other.example+67f7aea0+BEqS... https://other.example
 * group either any a b
 * quorum either
 * </pre>
 */
public final class Policy {
  private static final String NONE = "none";
  private static final int MAX_ENTRIES = 1000;

  /**
   * A witness.
   *
   * @param name what the policy calls it
   * @param key checks its cosignatures
   * @param url where it can be asked
   */
  public record Witness(String name, NoteKey key, Optional<URI> url) {}

  private record Group(int threshold, List<String> members) {}

  private final List<NoteKey> logs = new ArrayList<>();
  private final Map<String, Witness> witnesses = new LinkedHashMap<>();
  private final Map<String, Group> groups = new LinkedHashMap<>();
  private final Set<String> members = new HashSet<>();
  private String quorum = "";

  private Policy() {}

  /**
   * Reads a file, whatever its line endings and byte-order mark.
   *
   * @throws FormatException with the number of the line that is wrong
   */
  public static Policy read(Path file) throws IOException {
    return Text.read(file, "witness policy", Policy::parse);
  }

  /**
   * Reads the text of a policy file.
   *
   * @throws FormatException with the number of the line that is wrong
   */
  public static Policy parse(String text) {
    Policy policy = new Policy();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      try {
        if (line.chars().anyMatch(c -> (c < ' ' && c != '\t') || c == 0x7f)) {
          throw Text.fault("it holds a control character");
        } else if (!line.isBlank() && !line.strip().startsWith("#")) {
          policy.add(List.of(line.strip().split("[ \t]+")));
        }
      } catch (FormatException e) {
        throw Text.fault("line " + number + ": " + e.getMessage());
      }
    }
    require(!policy.quorum.isEmpty(), "it has no quorum line");
    return policy;
  }

  private void add(List<String> words) {
    int count = words.size();
    require(logs.size() + witnesses.size() + groups.size() < MAX_ENTRIES, "it has too many lines");
    switch (words.get(0)) {
      case "log" -> {
        require(count == 2 || count == 3, "write it as: log VKEY [URL]");
        logs.add(key(words.get(1), NoteKey.Type.LOG, logs));
      }
      case "witness" -> {
        require(count == 3 || count == 4, "write it as: witness NAME VKEY [URL]");
        List<NoteKey> others = witnesses().stream().map(Witness::key).toList();
        NoteKey key = key(words.get(2), NoteKey.Type.WITNESS, others);
        Optional<URI> url = count == 4 ? Optional.of(url(words.get(3))) : Optional.empty();
        witnesses.put(unused(words.get(1)), new Witness(words.get(1), key, url));
      }
      case "group" -> {
        require(count >= 4, "write it as: group NAME NUMBER|any|all MEMBER...");
        groups.put(unused(words.get(1)), group(words.get(2), words.subList(3, count)));
      }
      case "quorum" -> {
        require(count == 2, "write it as: quorum NAME|none");
        require(quorum.isEmpty(), "there is already a quorum");
        quorum = words.get(1);
        require(quorum.equals(NONE) || isDefined(quorum), "no earlier line defines the quorum");
      }
      default -> throw Text.fault("it does not begin with log, witness, group, quorum or #");
    }
  }

  private Group group(String needed, List<String> names) {
    for (String name : names) {
      require(isDefined(name), "a member is not defined on an earlier line");
      require(members.add(name), "a member is listed twice, here or in another group");
    }
    long threshold =
        switch (needed) {
          case "any" -> 1;
          case "all" -> names.size();
          default -> Text.number(needed, "a threshold that is not any or all");
        };
    require(
        threshold >= 1 && threshold <= names.size(),
        "the threshold is not between 1 and the number of members");
    return new Group((int) threshold, names);
  }

  private static NoteKey key(String vkey, NoteKey.Type type, List<NoteKey> others) {
    NoteKey key = NoteKey.parse(vkey);
    require(
        key.type() == type,
        type == NoteKey.Type.LOG
            ? "the key is a witness's, not a log's"
            : "the key is a log's (type 0x01), not a witness's (type 0x04)");
    // An issuer signs each of its ledgers with one key, under a name that the signature covers.
    for (NoteKey other : others) {
      require(
          type == NoteKey.Type.LOG ? !other.equals(key) : !other.key().equals(key.key()),
          "an earlier line has the same key");
    }
    return key;
  }

  private static URI url(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw Text.fault("the URL is malformed: " + e.getReason());
    }
  }

  private String unused(String name) {
    require(!name.equals(NONE) && !isDefined(name), "the name is taken");
    return name;
  }

  private boolean isDefined(String name) {
    return witnesses.containsKey(name) || groups.containsKey(name);
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw Text.fault(problem);
    }
  }

  /** Returns the keys of the logs. A key's name is its log's origin. */
  public List<NoteKey> logs() {
    return List.copyOf(logs);
  }

  /** Returns the witnesses, in the file's order. */
  public List<Witness> witnesses() {
    return List.copyOf(witnesses.values());
  }

  /** Tells whether the quorum is other than {@code none}. */
  public boolean needsWitnesses() {
    return !quorum.equals(NONE);
  }

  /**
   * Returns the greatest value that a quorum of witnesses reaches, given how far each one does,
   * such as a size or a time. It is empty if those with a value are no quorum, and for {@code
   * quorum none}, where no witness vouches for anything.
   */
  public <T extends Comparable<? super T>> Optional<T> quorum(
      Function<Witness, Optional<T>> reach) {
    Map<String, T> reached = new HashMap<>();
    witnesses.forEach((name, it) -> reach.apply(it).ifPresent(value -> reached.put(name, value)));
    groups.forEach(
        (name, group) ->
            group.members().stream()
                .map(reached::get)
                .filter(Objects::nonNull)
                .sorted(Comparator.reverseOrder())
                .skip(group.threshold() - 1L)
                .findFirst()
                .ifPresent(value -> reached.put(name, value)));
    return Optional.ofNullable(reached.get(quorum));
  }

  /**
   * Returns the latest time at which a quorum had seen no larger tree than a checkpoint's.
   *
   * @throws FormatException with the rule {@code signature}, if a cosignature is false
   */
  public Optional<Instant> witnessedAt(Checkpoint checkpoint) {
    return quorum(witness -> checkpoint.cosignedAt(witness.key()));
  }

  /**
   * Requires that one of the logs signed a checkpoint, and that a quorum cosigned it.
   *
   * @throws FormatException if not
   */
  public void verify(Checkpoint checkpoint) {
    boolean signed = false;
    for (NoteKey log : logs) {
      signed |= log.name().equals(checkpoint.origin()) && checkpoint.isSignedBy(log);
    }
    require(signed, "the checkpoint is signed by no log of the policy");
    require(
        witnessedAt(checkpoint).isPresent() || !needsWitnesses(),
        "the checkpoint lacks the cosignatures of the policy's quorum");
  }
}
