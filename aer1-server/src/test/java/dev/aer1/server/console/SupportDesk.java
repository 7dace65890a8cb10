package dev.aer1.server.console;

import dev.aer1.journal.Ending;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.Keep;
import dev.aer1.journal.LoggedCall;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.Tool;
import dev.aer1.journal.ToolCall;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.model.Outcome;
import dev.aer1.verify.Identity;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** A shop's support agent, which records made-up tickets by a clock of its own. */
final class SupportDesk implements AutoCloseable {
  static final Identity SIGNER = Identity.generate();

  private static final List<String> CUSTOMERS =
      List.of(
          "Amara Okafor",
          "Jonas Weber",
          "Mei Tanaka",
          "Lucia Romero",
          "Priya Nair",
          "Tom Lindqvist",
          "Noor Haddad",
          "Elise Martin",
          "Owen Price");
  private static final List<String> REASONS =
      List.of("arrived damaged", "wrong size", "never arrived", "charged twice", "changed mind");

  final Journal journal;
  private final Random random = new Random(4711);
  private volatile Instant now;
  private int order = 4000;

  SupportDesk(JournalStore store, Instant start) {
    now = start;
    journal =
        Journal.builder().store(store).identity(SIGNER).issuer("Acme").clock(new Time()).build();
  }

  /** Works through some weeks up to a day, with quiet weekends and one bad day at the bank. */
  void workUntil(LocalDate end, int ticketsEachDay) {
    LocalDate day = LocalDate.ofInstant(now, ZoneOffset.UTC);
    for (; !day.isAfter(end); day = day.plusDays(1)) {
      boolean weekend = day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0;
      double tickets = ticketsEachDay * (weekend ? 0.4 : 1) * (0.75 + random.nextDouble() / 2);
      now = day.atTime(7, 0).toInstant(ZoneOffset.UTC);
      for (int i = 0; i < tickets; i++) {
        pass(Duration.ofSeconds((long) (random.nextDouble() * 24 * 3600 / tickets)));
        ticket(day.equals(end.minusDays(11)) ? 0.7 : 0.05);
      }
    }
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  /** Records a closed job: a look-up, a refund that ends as told, and a mail. */
  void refund(int number, String customer, Outcome outcome) {
    String reason = pick(REASONS);
    double amount = (900 + random.nextInt(24_000)) / 100.0;
    try (Job job = start(number, "Refund order " + number + " for " + customer)) {
      ReceiptingToolWrapper tools = lookUp(job, number, customer);
      tools.call(
          Tool.of("refund_order", "2.0.0").sideEffects("payment"),
          Map.of("order", number, "amount", amount, "reason", reason),
          () -> {
            if (outcome != Outcome.SUCCEEDED) {
              ToolCall.current().orElseThrow().endAs(Ending.of(outcome).withError(why(outcome)));
            }
            return Map.of("payment", "re_" + Integer.toString(random.nextInt(1 << 30), 36));
          });
      mail(job, customer, "About your refund for order " + number);
    }
  }

  private void ticket(double failureRate) {
    String customer = pick(CUSTOMERS);
    int number = ++order;
    double kind = random.nextDouble();
    if (kind < 0.5) {
      double luck = random.nextDouble();
      Outcome rare = luck > 0.994 ? Outcome.UNKNOWN : Outcome.REFUSED;
      Outcome usual = luck < failureRate ? Outcome.FAILED : Outcome.SUCCEEDED;
      refund(number, customer, luck > 0.95 ? rare : usual);
      return;
    }
    String goal = kind < 0.85 ? "Tell %s where order %d is" : "Send %s the invoice for order %d";
    try (Job job = start(number, String.format(Locale.ROOT, goal, customer, number))) {
      lookUp(job, number, customer);
      mail(job, customer, "Your order " + number);
      job.log(
          LoggedCall.of(Tool.of("close_ticket"), Map.of("order", number), Ending.succeeded("ok")));
    }
  }

  private Job start(int number, String goal) {
    String channel = pick(List.of("chat", "chat", "email", "phone"));
    return journal.job("ticket-" + number, goal, Map.of("channel", channel, "team", "support"));
  }

  private ReceiptingToolWrapper lookUp(Job job, int number, String customer) {
    ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job).caller("support-agent");
    tools.call(
        Tool.of("find_order", "1.2.0").readOnly(),
        Map.of("order", number),
        () -> Map.of("customer", customer, "status", "delivered", "items", List.of("Desk lamp")));
    pass(Duration.ofSeconds(2));
    return tools;
  }

  private void mail(Job job, String customer, String subject) {
    pass(Duration.ofSeconds(3));
    String address = customer.toLowerCase(Locale.ROOT).replace(' ', '.') + "@example.com";
    job.observe(
            Tool.of("send_email").keep(Keep.ALL),
            "mail.example",
            Map.of("to", address, "subject", subject))
        .end(Ending.succeeded(Map.of("queued", true)));
  }

  private static String why(Outcome outcome) {
    return switch (outcome) {
      case FAILED -> "The payment provider answered 503";
      case REFUSED -> "A refund of this size needs a manager's approval";
      default -> "No answer within 30 s";
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public void close() {
    journal.close();
  }

  private final class Time extends Clock {
    @Override
    public Instant instant() {
      return now;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return Clock.fixed(now, zone);
    }
  }
}
