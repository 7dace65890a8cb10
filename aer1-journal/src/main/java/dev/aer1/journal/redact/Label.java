package dev.aer1.journal.redact;

/** What a name says about its value. */
enum Label {
  /** Nothing. */
  NONE,
  /** The value is an id, a hash or public, so it stays even if it looks random. */
  ID,
  /** The value only describes something, as in {@code password_policy} or {@code user}. */
  ABOUT,
  /** The name leaves the meaning to another, as in {@code password_prod}. */
  VARIANT,
  /** The value belongs to a name beside it, as in {@code name: API_KEY, value: …}. */
  VALUE,
  /** The value is what was read or answered, so a name beside it may say what it is. */
  CONTENT,
  /** The value is secret if it is a card number. */
  CARD,
  /** The value is secret if it is a short code or number, such as a PIN or a passport's. */
  NUMBER,
  /** The name is more often a map's key than a lock's, so the value must be one random word. */
  BARE_KEY,
  /** The value is secret if it looks random. */
  KEY,
  /** The value is secret if it looks random or like a password. */
  HINT,
  /** The value is secret unless it is a path, a date or a small count. */
  LIKELY,
  /** The value is secret, but the name is also an ordinary word of prose and code. */
  TOKEN,
  /** The value is secret, and runs to the end of its line. */
  HEADER,
  /** The value is secret. */
  PASSWORD,
  /** The document says that all of the value is secret, whatever its members are called. */
  DECLARED;

  private static final LazyPattern LONG_WORD = new LazyPattern("[A-Za-z0-9+/=]{20,}+");

  /** Tells whether the name makes any value secret. */
  boolean isTelling() {
    return compareTo(CARD) >= 0;
  }

  /** Tells whether a value is secret however it looks, so also an array or an object. */
  boolean isCertain() {
    return compareTo(TOKEN) >= 0;
  }

  /** Tells whether the name says what its value is, so that no name around it has a say. */
  boolean isKnown() {
    return isTelling() || describes();
  }

  /** Tells whether the name says that its value is something other than a secret. */
  boolean describes() {
    return this == ID || this == ABOUT;
  }

  /** Returns what is left of this label when unknown words follow it in a name. */
  Label weakened() {
    return switch (this) {
      case PASSWORD -> LIKELY;
      case HEADER, TOKEN, LIKELY, HINT -> HINT;
      case KEY -> KEY;
      default -> NONE;
    };
  }

  /** Returns the label of a member of a value that has this label. */
  Label inside(Label own) {
    if (this == DECLARED) {
      return this;
    } else if (own.isKnown() || !isTelling() || (this == BARE_KEY && own == NONE)) {
      return own;
    }
    return this == TOKEN ? LIKELY : this;
  }

  /** Tells whether a value that stands under this label is secret. */
  boolean hides(String value) {
    boolean fits =
        switch (this) {
          case NONE, ID, ABOUT, VARIANT, VALUE, CONTENT -> false;
          case CARD -> PersonalData.fitsCard(value);
          case NUMBER -> Looks.likeCode(value);
          case BARE_KEY -> LONG_WORD.matches(value) && Looks.random(value);
          case KEY -> Looks.random(value) || Looks.likeHexKey(value) || Looks.likeSeedPhrase(value);
          case HINT ->
              (Looks.random(value) || Looks.likePassword(value) || Looks.likeLogin(value))
                  && !Looks.likeId(value);
          case LIKELY ->
              Looks.likePassword(value) || Looks.likeSetting(value) || Looks.likePassphrase(value);
          case TOKEN -> !Looks.likeSymbolOrCount(value);
          case HEADER, PASSWORD, DECLARED -> true;
        };
    return fits && !Harmless.matches(value);
  }

  /** Returns the label of a value that only stands near this one. */
  Label nearby() {
    return compareTo(HINT) > 0 ? HINT : this;
  }
}
