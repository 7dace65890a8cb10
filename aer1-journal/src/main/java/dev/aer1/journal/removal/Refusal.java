package dev.aer1.journal.removal;

/** Why one job is left as it is. The message follows the job's name. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String why) {
    super(why, null, false, false);
  }
}
