package dev.aer1.journal.redact;

import static dev.aer1.journal.redact.Label.HINT;
import static dev.aer1.journal.redact.Label.KEY;
import static dev.aer1.journal.redact.Label.PASSWORD;

import java.util.ArrayList;
import java.util.List;

/** A fixed text at which a rule begins. To teach the redactor a token or an idiom, add a line. */
final class Cue {
  /** How the text at a cue is read. */
  enum Kind {
    /** The cue is a telling term of the {@link Vocabulary}. */
    NAME,
    /** The cue is such a term, but only where a word begins. */
    WORD,
    /** The cue begins a token, and the pattern matches the rest of it. */
    TOKEN,
    /** The pattern matches from the cue up to a value, or has the value as its group. */
    IDIOM,
    /** The pattern matches from the cue over text that stays although it looks random. */
    PUBLIC,
    /** The pattern matches from the cue where a document says that its data is secret. */
    DECLARATION,
    URL,
    PEM,
    JWK
  }

  static final List<Cue> ALL = new ArrayList<>();
  private static final List<Cue> DECLARATIONS = new ArrayList<>();

  /** The rest of one command, up to an option. */
  private static final String ARGS =
      "[\\w.-]*+(?=[\\s\"'\\\\])(?:[^\\n|&;]|[\\\\,]\\n){0,400}?[\\s\"']";

  private static final String QUOTE = "\\\\*+[\"']";

  /** A password as people make them up: a word and a number, or all kinds of character. */
  private static final String HUMAN =
      "((?-i:[A-Z][a-z]{3,}+\\d{2,}+[!@#$%&*?]*+|(?=[^\\s/]{0,40}[A-Z])(?=[^\\s/]{0,40}\\d)\\w{1,40}+[!@#$%&*][\\w!@#$%&*]*+))(?![\\w/-]|\\.\\w)";

  private static final String ENDS = "(?![\\w-])";

  static {
    // Many more tokens are hidden because they look random. These are known whatever they look
    // like.
    token("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ dop_v1_ doo_v1_ dor_v1_", "\\w{20,}+");
    token("shpat_ shpss_ shpca_ shppa_ lin_api_ lsv2_ glsa_ sbp_ sb_secret_", "\\w{20,}+");
    token("sk_live_ sk_test_ rk_live_ rk_test_", "\\w{10,}+");
    token("xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe. xapp-", "[\\w.-]{10,}+");
    token("glpat- glrt- gldt- glptt- GOCSPX- ya29. dckr_pat_ tskey- PMAK-", "[\\w.-]{16,}+");
    token("sk-ant- sk-proj- sk-svcacct- sk-or- pypi-AgE nvapi- sq0atp- sq0csp-", "[\\w-]{16,}+");
    token("whsec_ AGE-SECRET-KEY- ATATT3 sntrys_ sntryu_ xkeysib- figd_", "[\\w+/=-]{20,}+");
    token("AIza NRAK- rubygems_ 1//0 aer1t_ aer1s_", "[\\w-]{30,}+");
    token("AKIA ASIA", "[A-Z0-9]{16}\\b");
    token("$1$ $2a$ $2b$ $2y$ $5$ $6$ $y$ $apr1$ $argon2", "[\\w./$=,+]{30,}+");
    token("eyJ", "[\\w=-]++\\.[\\w.=-]{19,}+");
    token(KEY, "sk- hvs. hvb. tvly- pplx- xai- pcsk_ pscale_", "[\\w-]{20,}+");
    token(KEY, "hf_ npm_ gsk_ r8_ dapi ntn_ secret_ nfp_ pul- sk_ key-", "[A-Za-z0-9]{30,}+");
    token(KEY, "SG. dp.pt. dp.st. dp.sa. dp.ct.", "[\\w.-]{40,}+");
    token(KEY, ":AA", "[\\w-]{33,}+");

    // Commands
    idiom(
        "mysql mariadb sshpass 7z unrar", ARGS + "-p(?=[^\\s,\\\\]|\\\\+[\"']\\w)(?![\"'][,\\]])");
    idiom("mongo sshpass login cqlsh rabbitmqadmin", "(?<!/login)" + ARGS + "-p" + ENDS);
    idiom("sqlcmd bcp isql mosquitto_ ipmitool zip unzip", ARGS + "(?-i:-P)" + ENDS);
    idiom("redis-cli valkey-cli", ARGS + "-a" + ENDS);
    idiom("nmcli", ARGS + "password" + ENDS);
    idiom("SETUSER", "[^\\n>]{1,200}+>");
    idiom("ldap", ARGS + "(?-i:-w)" + ENDS);
    idiom("ssh-keygen", ARGS + "(?-i:-[NP])" + ENDS);
    idiom("openssl", ARGS + "-k" + ENDS);
    idiom("curl", ARGS + "-b" + ENDS);
    idiom(
        "curl",
        ARGS + "-(?:[a-z]*u|-(?:proxy-)?user)[\\s=,\"'\\\\]*+([^\\s:\"']++):(?![^\\s\"'\\\\])");
    idiom(
        "curl lftp", ARGS + "-(?:[a-z]*u|a|-auth|-(?:proxy-)?user)[\\s=,\"'\\\\]*+[^\\s:]++:(?!/)");
    idiom("smbclient rpcclient", ARGS + "-U\\W*+[^\\s%]++%");
    idiom(
        "echo printf",
        "\\s(?:-n\\s)?+(?=[^|\\n;&]{1,200}+\\|[^|\\n;&]{0,200}?(?:-stdin|-with-token|passwd|sudo -S|secret))");
    idiom("htpasswd", "\\s-(?=\\w*b)(?:(?=\\w*n)\\w++|\\w++\\s\\S++)\\s\\S++");
    idiom("add_user change_password", "\\s\\S++(?=\\s[^\\s-])");
    idiom("net~user", "\\s\\S++(?=\\s[^/*])");
    idiom("secret", "s?\\s(?:set|create|put)" + ARGS + "(?:--body|-b|--value)" + ENDS);
    idiom("ConvertTo-SecureString", "(?: -String)?+(?= " + QUOTE + ")");
    idiom(
        "oracle:thin: oracle:oci: sqlplus expdp impdp",
        "(?:\\s(?:-\\w++\\s)?)?[\\w$#]++/(\\S{1,96})@");
    // Files, code and messages
    idiom(":5432: :6432: :*:", "[\\w*-]++:[\\w*-]++:");
    idiom("@tcp( @unix(", "(?<=\\w:([^\\s:\"']{1,96})@(?:tcp|unix)\\()");
    idiom("login", " \\S++\\s++password(?= )");
    idiom(
        "auth credential login getConnection",
        "(?:s|entication|enticate)?=?\\((?:[^,()]{1,200}+, ?+){1,2}(?="
            + QUOTE
            + "[^\"']*+[\"']\\))");
    idiom("snmp-server~community rocommunity rwcommunity", "(?= )");
    idiom(
        HINT,
        "login log~in sign~in logon creds credentials username admin",
        "[^\\n/]{0,80}?[\\w>*`\"'] / ");
    idiom(
        HINT,
        "login log~in sign~in logon username wifi ssid sudo connect admin root -mask",
        "[^\\n]{0,80}?(?<![\\w.-]|for |user |name[:=]|name: )" + HUMAN);
    idiom(
        "change set~ reset",
        "\\w*+ ?(?:my|the|your|his|her|\\w++'s)(?: \\w++)? password to (?!(?:a|an|the|something|continue)\\b)([^\\s\"']++)");
    idiom(Label.NUMBER, "use~code enter~code your~code", "(?: is)?:? (\\d{6,8})\\b");
    idiom(
        HINT,
        "login log~in sign~in logon",
        "[^\\n/]{0,60}? (?:with|as|using|is|:) ?[\\w.@-]++(?:[/:]| and | with )");
    idiom(
        HINT,
        "password passw0rd p@ssw",
        "(?<=\\b(?=((?:password\\d\\d|passw0rd|p@ssw)[\\w!@#$%]*+)(?![=:])).{5,8})");
    idiom(HINT, "Bearer", " ([\\w.~+/=-]{8,}+)");
    idiom(KEY, "Basic", " ([\\w+/=]{12,}+)");
    // URLs
    idiom(
        "sig= signature= code= key= sid= ticket= appid= session=",
        "(?<=(?:[?&]|&amp;|u0026)(?:x-\\w{3,4}-)?[a-z]{3,9}=)((?=\\D{0,40}\\d)[\\w%.~+-]{16,}+)(?!/)");
    idiom(KEY, "hooks.slack.com", "\\W++(?:services|triggers|workflows)\\W++([\\w/\\\\-]{19,}\\w)");
    idiom(
        KEY,
        "webhook hooks. /hooks/ /reset -reset/ /invit /magic /verify /activate",
        "[\\w./\\\\@-]{0,200}?(?<=[/\\\\])(?![a-z]++_)([\\w-]{20,}+)/?+(?![\\w.])");
    idiom("api.telegram.org/bot", "([\\w:-]{20,}+)");

    add(
        Kind.PUBLIC,
        Label.ID,
        ";base64, AAAAB3Nza AAAAC3Nza AAAAE2Vj iVBORw0 /9j/ R0lGOD JVBERi UEsDB UklGR",
        "[\\w+/]*+");
    add(Kind.PUBLIC, Label.ID, "sha1- sha256- sha384- sha512- h1: pk_live_ pk_test_", "[\\w+/]*+");
    add(Kind.DECLARATION, Label.DECLARED, "kind", "[\\\\\"']*+: *+[\\\\\"']*+Secret(?:List)?\\b");
    add(Kind.DECLARATION, Label.DECLARED, "lease_duration", "[\\\\\"']*+:");
    add(
        Kind.DECLARATION,
        PASSWORD,
        "sensitive secret secure secured masked isSecret isSensitive",
        "[\\\\\"']*+ ?[:=] ?true");
    add(Kind.DECLARATION, PASSWORD, "CONCEALED .vault.azure.net/secrets/", "");
    add(Kind.DECLARATION, Label.DECLARED, "/secrets/", "[\\w-]++/versions/");
    add(Kind.URL, PASSWORD, ":/ :\\", "");
    add(Kind.PEM, PASSWORD, "--BEGIN~ --END~", "[A-Z0-9 ]{1,40}+-++");
    add(Kind.JWK, PASSWORD, "kty", "[\\\\\"']*+ ?[:=]");
  }

  private final String text;
  private final Kind kind;
  private final Label label;
  private final LazyPattern pattern;

  private Cue(String text, Kind kind, Label label, String regex) {
    this.text = text;
    this.kind = kind;
    this.label = label;
    this.pattern = new LazyPattern(regex);
  }

  static Cue name(String letters, boolean isWord) {
    return new Cue(letters, isWord ? Kind.WORD : Kind.NAME, Label.NONE, "");
  }

  /** Tells whether a member, written as in YAML, says that its object's value is secret. */
  static boolean declaresSecret(String member) {
    for (Cue cue : DECLARATIONS) {
      int at = member.indexOf(cue.text);
      if (at >= 0
          && (at == 0 || member.indexOf(':') < at)
          && cue.pattern.endAt(new Text(member), at + cue.text.length()) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static void token(String prefixes, String rest) {
    token(PASSWORD, prefixes, rest);
  }

  private static void token(Label label, String prefixes, String rest) {
    add(Kind.TOKEN, label, prefixes, rest);
  }

  private static void idiom(String cues, String leadIn) {
    idiom(PASSWORD, cues, leadIn);
  }

  private static void idiom(Label label, String cues, String leadIn) {
    add(Kind.IDIOM, label, cues, "(?i)".concat(leadIn));
  }

  /** Adds cues that are separated by spaces. A tilde stands for a space within one. */
  private static void add(Kind kind, Label label, String cues, String regex) {
    for (String cue : cues.split(" ", -1)) {
      ALL.add(new Cue(cue.replace('~', ' '), kind, label, regex));
      if (kind == Kind.DECLARATION) {
        DECLARATIONS.add(ALL.get(ALL.size() - 1));
      }
    }
  }

  String text() {
    return text;
  }

  Kind kind() {
    return kind;
  }

  /** Returns the label that judges what the cue finds. */
  Label label() {
    return label;
  }

  /** Returns what must follow the cue. */
  LazyPattern pattern() {
    return pattern;
  }
}
