package dev.aer1.model;

import dev.aer1.model.internal.Syntax;
import java.util.Locale;

/** How the issuer knows of a call. */
public sealed interface Provenance {
  /** The issuer saw the call pass to someone else. */
  Provenance OBSERVED = new Observed();

  /** The issuer was told of the call. */
  Provenance LOGGED = new Logged();

  /** Returns the text of {@code provenance_class}. */
  String badge();

  /** Returns the class of the calls that an issuer runs itself. */
  static Provenance executedBy(String issuer) {
    return new Executed(Syntax.requireIssuer(issuer).toUpperCase(Locale.ROOT));
  }

  /** Reads a {@code provenance_class}. */
  static Provenance of(String badge) {
    if (badge.equals(OBSERVED.badge())) {
      return OBSERVED;
    }
    if (badge.equals(LOGGED.badge())) {
      return LOGGED;
    }
    return new Executed(
        badge.startsWith(Executed.PREFIX) ? badge.substring(Executed.PREFIX.length()) : "");
  }

  /** The issuer, named in upper case, ran the tool. */
  record Executed(String name) implements Provenance {
    private static final String PREFIX = "EXECUTED BY ";

    /** Checks the syntax. */
    public Executed {
      if (!Syntax.isIssuer(name) || !name.equals(name.toUpperCase(Locale.ROOT))) {
        throw new FormatException(
            Members.PROVENANCE_CLASS, "provenance_class is not a known class");
      }
    }

    @Override
    public String badge() {
      return PREFIX + name;
    }
  }

  /** See {@link #OBSERVED}. */
  record Observed() implements Provenance {
    @Override
    public String badge() {
      return "OBSERVED VIA GATEWAY";
    }
  }

  /** See {@link #LOGGED}. */
  record Logged() implements Provenance {
    @Override
    public String badge() {
      return "LOGGED BY AGENT";
    }
  }
}
