package dev.aer1.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aer1.cli.options.DatabaseUrl;
import dev.aer1.cli.options.ServerOptions;
import dev.aer1.model.json.Json;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a command has of the outside world. All text is UTF-8, whatever the platform's charset. */
public final class Shell {
  private final InputStream in;
  private final OutputStream rawOut;
  private final OutputStream out;
  private final OutputStream err;
  private final Map<String, String> environment;
  private final Supplier<Terminal> detector;
  private @Nullable Terminal terminal;

  public Shell(
      InputStream in,
      OutputStream out,
      OutputStream err,
      Map<String, String> environment,
      Supplier<Terminal> detector) {
    this.in = in;
    this.rawOut = out;
    this.out = new BufferedOutputStream(new StandardOutput(out), 1 << 16);
    this.err = err;
    this.environment = environment;
    this.detector = detector;
  }

  public static Shell system() {
    // System.out would swallow a failed write, and a full disk would look like success.
    return new Shell(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        System.getenv(),
        Terminal::detect);
  }

  /** Tells whether this is the process's own, so that its signals and descriptors are too. */
  public boolean isSystem() {
    return rawOut instanceof FileOutputStream;
  }

  public InputStream in() {
    return in;
  }

  /** Is buffered, and throws {@link Failure} where it cannot be written. */
  public OutputStream out() {
    return out;
  }

  /** For a command that relays another's bytes, and so has no use for {@link #out}. */
  public OutputStream unbufferedOut() {
    return rawOut;
  }

  public OutputStream err() {
    return err;
  }

  /** An empty variable counts as unset. */
  public Optional<String> variable(String name) {
    String value = environment.get(name);
    return value == null || value.isEmpty() ? Optional.empty() : Optional.of(value);
  }

  /**
   * Returns an option's value, or else its variable's. An empty option is most likely a shell
   * variable that was never set, and must not pass for the default.
   */
  public Optional<String> setting(@Nullable String option, String variable) {
    if (option != null && option.isEmpty()) {
      throw new Failure(
          "--" + variable.replace("AER1_", "").toLowerCase(Locale.ROOT) + " is empty");
    }
    return option == null ? variable(variable) : Optional.of(option);
  }

  public Terminal terminal() {
    if (terminal == null) {
      terminal = detector.get();
    }
    return terminal;
  }

  /** Writes a line as it is. Recorded text must have passed through {@link Text}. */
  public void println(String line) throws IOException {
    out.write(line.getBytes(UTF_8));
    out.write('\n');
  }

  public void println(Json json) throws IOException {
    println(Text.json(json));
  }

  /** Tells the user something on standard error. */
  public void note(String message) {
    try {
      err.write(
          ("aer1: " + Text.safe(ServerOptions.hideIn(DatabaseUrl.hideIn(message))) + "\n")
              .getBytes(UTF_8));
    } catch (IOException ignored) {
      // There is nowhere left to say it. The exit code still tells.
    }
  }

  /** Tells a failed write apart from a failed read, which commands catch and report per input. */
  private static final class StandardOutput extends FilterOutputStream {
    StandardOutput(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        throw Failure.ofOutput(e);
      }
    }
  }
}
