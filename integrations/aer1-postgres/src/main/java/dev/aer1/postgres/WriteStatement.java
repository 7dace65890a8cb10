package dev.aer1.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.postgres.Write.Append;
import dev.aer1.postgres.Write.Call;
import dev.aer1.postgres.Write.Outcome;
import dev.aer1.postgres.Write.SetState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some writes as one statement, which calls the schema's functions with an array for each field.
 */
final class WriteStatement {
  private final StringJoiner calls = new StringJoiner(" || ", "SELECT unnest(", ")");
  private final List<Object> values = new ArrayList<>();
  private final List<Write> order = new ArrayList<>();

  /**
   * Builds the statement.
   *
   * @param stamp a random number that marks the batch's lines
   * @param lost the stamps of earlier batches that must no longer take effect
   */
  WriteStatement(List<Write> writes, long stamp, long[] lost) {
    List<Append> appends = new ArrayList<>();
    List<SetState> changes = new ArrayList<>();
    for (Write write : writes) {
      if (write instanceof Append append) {
        appends.add(append);
      } else if (write instanceof SetState change) {
        changes.add(change);
      } else if (write instanceof Call call) {
        call(call.function(), List.of(call), call.values().toArray());
      }
    }
    if (!appends.isEmpty() || lost.length > 0) {
      append(appends, stamp, lost);
    }
    if (!changes.isEmpty()) {
      call(
          "set_state",
          changes,
          texts(changes, SetState::area),
          texts(changes, SetState::name),
          texts(changes, SetState::key),
          bytes(changes, SetState::expected),
          bytes(changes, SetState::value));
    }
  }

  /** Returns the outcome for each target. */
  Map<List<String>, Outcome> commit(Sql sql) throws IOException {
    List<String> answers = Database.commit(sql, calls.toString(), values.toArray());
    Map<List<String>, Outcome> outcomes = new HashMap<>();
    for (int i = 0; i < order.size(); i++) {
      outcomes.put(order.get(i).target(), Outcome.valueOf(answers.get(i)));
    }
    return outcomes;
  }

  private void append(List<Append> appends, long stamp, long[] lost) {
    List<byte[]> lines = new ArrayList<>();
    List<Integer> owners = new ArrayList<>();
    for (int i = 0; i < appends.size(); i++) {
      lines.addAll(appends.get(i).lines());
      owners.addAll(Collections.nCopies(appends.get(i).lines().size(), i + 1));
    }
    call(
        "append",
        appends,
        stamp,
        lost,
        texts(appends, Append::area),
        texts(appends, Append::id),
        numbers(appends, append -> append.expected().end()),
        numbers(appends, append -> append.expected().checksum()),
        numbers(appends, append -> append.opening().startedAt()),
        texts(appends, append -> append.opening().labels()),
        bytes(appends, append -> append.opening().json()),
        appends.stream().map(append -> append.closing().closedAt()).toArray(Long[]::new),
        texts(appends, append -> append.closing().text()),
        owners.toArray(Integer[]::new),
        lines.toArray(byte[][]::new));
  }

  private void call(String function, List<? extends Write> writes, Object... arguments) {
    calls.add("{}." + function + "(?" + ", ?".repeat(arguments.length - 1) + ")");
    Collections.addAll(values, arguments);
    order.addAll(writes);
  }

  private static <T> long[] numbers(List<T> writes, ToLongFunction<T> field) {
    return writes.stream().mapToLong(field).toArray();
  }

  private static <T> Object texts(List<T> writes, Function<T, @Nullable String> field) {
    return writes.stream().map(field).toArray(String[]::new);
  }

  private static <T> Object bytes(List<T> writes, Function<T, @Nullable String> field) {
    byte[][] column = new byte[writes.size()][];
    for (int i = 0; i < column.length; i++) {
      String text = field.apply(writes.get(i));
      if (text != null) {
        column[i] = text.getBytes(UTF_8);
      }
    }
    return column;
  }
}
