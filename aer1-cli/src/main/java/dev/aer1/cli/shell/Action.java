package dev.aer1.cli.shell;

/** One of the commands. Picocli fills its annotated fields. */
public interface Action {
  /** Returns the exit code. Whatever is thrown becomes a message. */
  int run(Shell shell) throws Exception;
}
