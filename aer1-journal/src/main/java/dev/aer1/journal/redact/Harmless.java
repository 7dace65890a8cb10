package dev.aer1.journal.redact;

import java.util.List;

/** What stands in a secret's place and is none. To keep another kind of value, add a line. */
final class Harmless {
  private static final int LONGEST = 200;

  private static final String TYPE =
      """
      (?:str|string|text|bytes|int|integer|number|bool(?:ean)?|any|object|secretstr|secretstring
      |securestring|null|none|undefined|char\\[]|&str)""";

  private static final String TERM =
      "(?:pass(?:word|wort|phrase|e)|token|secret|key|contraseña|senha|wachtwoord|пароль)";

  /** A form, and the characters of which a value needs one to be worth the try. */
  private record Form(String needs, LazyPattern pattern) {}

  private static final List<Form> FORMS =
      List.of(
          // Keywords and masks
          form("", "|nil|true|false|yes|no|on|off|n/a|empty|not\\s?set|unset|required|optional"),
          form(
              "",
              "include|omit|same-origin|inherit|read|write|enabled|disabled|todo|tbd|localhost"),
          form(
              "",
              "success(?:ful)?|succeeded|failed|failure|error|approved|declined|denied|granted|pending"),
          form(
              "",
              "expired|revoked|rotated|valid|invalid|missing|present|configured|changed|unchanged|updated|timeout|queued"),
          form("", "[-~?*•●.\\#_\\s]++ | x{3,}+ | [\\w-]{0,12}(?:[*•]{3,}|x{6,}|\\.{3}|…)\\w{0,4}"),
          form(
              "",
              "[\\[(<]?(?:redacted|filtered|hidden|masked|sensitive|unchanged|empty|none|not\\sset|known\\safter)[a-z\\s]*[])>]?"),
          // Types
          form(
              "",
              "(?:(?:optional|option|list|array|secret)[<\\[])?"
                  + TYPE
                  + "(?:\\s?\\|\\s?"
                  + TYPE
                  + ")*[]>?!;,]*"),
          form("", "(?:var)?char\\b.* | (?:text|string)\\s(?:not\\snull|@\\w.*),?"),
          // Blanks to fill in
          form(
              "",
              "your[a-z\\s_-]* | [a-z_-]*[_-]here | (?-i:[A-Z_]*(?:PASSWORD|TOKEN|SECRET|KEY))"),
          form(
              ":<%",
              "[a-z\\s]+:\\s* | <[a-z][a-z\\s_-]*> | %[sdv] | %\\(\\w+\\)s | %[a-z_]+% | [a-z]+:\".*\""),
          // Variables and references
          form("{", "\\$\\{[^:]*} | \\$\\{\\w+:[?-]?} | \\$?\\{\\{.*}} | [\\#%]?\\{[a-z_.]+}"),
          form(
              "$:@",
              "\\$\\d | \\$\\(.*\\) | (?-i:\\$[A-Z_]{3,}) | [$:@][a-z_:]*(?:pass|pw|secret|token|key|cred)[a-z_]*"),
          form(
              ".",
              "(?:process\\.env|os\\.environ|env|var|local|data|module|self|this|settings|config|args|req)\\.[\\w.]+[!,;]*"),
          form(".", "(?=.*(?:_|" + TERM + "))[a-z_]+(?:\\.[a-z_]+){2,}"),
          form(
              ":!@",
              "(?:arn:aws|op:/|vault:|ref\\+\\w+:|!ref\\s|!sub\\s|!vault|!env\\s|!secret\\s|@Microsoft\\.KeyVault).*"),
          // Paths, versions, sizes and times
          form(
              "/",
              "(?:file:/*|~|\\.\\.?)?/(?-i:[a-z.][a-z_.-]+|Users)/[\\w./-]+ | projects/[\\w-]+/secrets/[\\w/-]+"),
          form(
              "./\\", "(?:[a-z]:)?[\\w~./\\\\-]+\\.(?:json|pem|key|crt|p12|pfx|jks|txt|ya?ml|env)"),
          form(
              ".",
              "(?:[\\^~v]|[<>=~]=?\\s?)?\\d\\d?\\.\\d\\d?\\.\\d\\d?(?:-[a-z]+[.\\d]*)? | [\\^~]\\d+\\.\\d+"),
          form(
              " ", "\\d+\\s(?:bytes?|bits?|char(?:acter)?s|seconds|minutes|hours|days)(?:\\sago)?"),
          form("-", "\\d{4}-\\d\\d-\\d\\d[T\\s]\\d\\d:[\\d:.+Z-]+"),
          // Messages and captions
          form(
              " ",
              """
              (?!.*[a-z]\\d) (?:.*\\s)? (?:must|should|cannot|can't|please|required|invalid|incorrect
              |expired|missing|characters|successfully|unchanged|too\\s(?:short|weak|long)|not\\s(?:set|found))\\b.*"""),
          form(
              " ",
              "(?!.*\\d)(?:(?:.*\\s)?(?:the|your|a|new|enter|forgot|user's|api|access)\\s"
                  + TERM
                  + "\\b.*)"),
          form(" ", "(?:see|ask|stored\\sin|same\\sas|set\\s(?:in|via|by))\\s[\\w\\s]+"),
          form(" ", "(?=(?-i:\\p{Lu}))(?=.*" + TERM + "\\b)\\p{L}[\\p{L}'\\s]+[?.:…]?"),
          // The sources of a name service
          form("", "(?:files|compat|sss)(?:\\s[a-z]+)*"));

  private Harmless() {}

  static boolean matches(String value) {
    if (value.length() > LONGEST || Looks.mixesLettersAndDigitsAlone(value)) {
      return value.length() == 42 && value.startsWith("0x"); // The address of a token's contract.
    }
    String rest = withoutScheme(value);
    for (Form form : FORMS) {
      if ((form.needs.isEmpty() || Looks.hasAny(rest, form.needs)) && form.pattern.matches(rest)) {
        return true;
      }
    }
    return false;
  }

  private static String withoutScheme(String value) {
    for (String scheme : List.of("bearer ", "basic ", "token ")) {
      if (value.regionMatches(true, 0, scheme, 0, scheme.length())) {
        return value.substring(scheme.length());
      }
    }
    return value;
  }

  private static Form form(String needs, String regex) {
    return new Form(needs, new LazyPattern("(?iux)".concat(regex)));
  }
}
