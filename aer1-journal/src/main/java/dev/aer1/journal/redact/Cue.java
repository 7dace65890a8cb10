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
    /** The cue raises a {@link Topic} if the pattern matches after it. */
    TOPIC,
    URL,
    PEM,
    JWK
  }

  private static final LazyPattern ANYTHING = new LazyPattern("");

  static final List<Cue> ALL = new ArrayList<>();
  private static final List<Cue> DECLARATIONS = new ArrayList<>();

  /** The rest of one command, up to an option. */
  private static final String ARGS =
      "[\\w.-]*+(?=[\\s\"'\\\\])(?:[^\\n|&;]|[\\\\,]\\n){0,400}?[\\s\"']";

  private static final String QUOTE = "\\\\*+[\"']";

  private static final String ENDS = "(?![\\w-])";

  static {
    // Many more tokens are hidden because they look random. These are known whatever they look
    // like.
    token("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ dop_v1_ doo_v1_ dor_v1_", "\\w{20,}+");
    token("shpat_ shpss_ shpca_ shppa_ lin_api_ lsv2_ glsa_ sbp_ sb_secret_", "\\w{20,}+");
    token("sqp_ squ_ sqa_ dtn_ cfpat_ CFPAT- lmsq_ napi_ pnu_ pnb_ rnd_", "[\\w-]{28,}+");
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
    idiom("snmpwalk snmpget snmpset snmpbulk", ARGS + "(?-i:-[cAX])" + ENDS);
    idiom(
        "-u~ /u: --user",
        "(?<!(?:mysql|mariadb)[^\\n]{0,80})\\S*+ ?[^\\s-]*+\\s[-/]p[ :](?=[\"']?[^\\s/:]*[a-z][^\\s/:]*+(?:\\s|$))");
    idiom(KEY, "login auth", "(?= [\\w-]{20})");
    idiom(KEY, "secret_id", "(?= ++\\p{XDigit}{8}-)");
    idiom(KEY, "openssl~rand pwgen token_hex token_urlsafe", "[^\\n]{0,40}+\\n(?=\\w)");
    idiom(
        "AUTH~",
        "(?<=(?:^|\\n|> )(?-i:AUTH) )(?!plain|login|tls|ssl|fail|ok|error)(?:\\w++ )?(\\S++)(?=\\r?\\n|$)");
    idiom("enable~secret enable~password isakmp~key -server~key key-string", "(?: \\d)?(?= )");
    idiom("Enter~pass", "\\w++ for [^\\n]{1,100}?: (\\S++)(?=\\r?\\n|$)");
    idiom("add-generic-password add-internet-password", ARGS + "-w" + ENDS);
    idiom("-a~", "(?<=https? [^\\n]{0,40}-a )[^\\s:]++:");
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
    idiom("ConvertTo-SecureString", "(?: -\\w++){0,3}+(?= " + QUOTE + ")");
    idiom(
        "oracle:thin: oracle:oci: sqlplus expdp impdp",
        "(?:\\s(?:-\\w++\\s)?)?[\\w$#]++/(\\S{1,96})@");
    // Files, code and messages
    idiom(":5432: :6432: :*:", "[\\w*-]++:[\\w*-]++:");
    idiom("@tcp( @unix(", "(?<=\\w:([^\\s:\"']{1,96})@(?:tcp|unix)\\()");
    idiom("login", " \\S++\\s++password(?= )");
    idiom(
        "auth credential login getConnection",
        "(?:s|entication|enticate)?(?: ?= ?)?\\((?:[^,()]{1,200}+, ?+){1,2}(?="
            + QUOTE
            + "[^\"']*+[\"']\\))");
    idiom("mysqli( mysqli_connect( PDO( FTP(", "(?:[^,()]{1,200}+, ?+){2}(?=" + QUOTE + ")");
    idiom(
        "WiFi.begin( jwt.sign( jwt.verify( jwt.encode( jwt.decode(",
        "(?:\\{[^}]{0,200}+}|[^,(){]{1,200}+), ?+(?=" + QUOTE + ")");
    idiom("Wallet( from_key( PrivateKey", "\\w*+\\(?" + QUOTE + "((?:0x)?\\p{XDigit}{64})");
    idiom("password", "[\\w ]{0,24}? for \\S++(?<=\\w:) (\\S++)(?=\\r?\\n|$)");
    idiom("user login", "(?:name)?:? [\\w.@-]++,? (?:pw|pwd|pass)(?= \\S{6})");
    idiom("WIFI:", "[^\\n]{0,80}?;P:([^;]++)");
    idiom("admin: root:", "(?<=(?:are|is|with|use|using|try) \\w{4,5}:)(?=[^\\s:/]{5,}+(?!\\S))");
    idiom(HINT, "username/pass user/pass login/pass", "\\w*+(?: is| are)?:? [\\w.@-]++/");
    idiom(HINT, "use~ try~", "(?-i:([A-Z][a-z]{3,}+\\d{2,4}+)) (?:for|to|if|on) (?!\\d)");
    idiom("snmp-server~community rocommunity rwcommunity", "(?= )");
    idiom(
        HINT,
        "login log~in sign~in logon creds credentials username admin",
        "[^\\n/]{0,80}?[\\w>*`\"'] / ");
    idiom(
        "change set~ reset",
        "\\w*+ ?(?:my|the|your|his|her|\\w++'s)(?: \\w++)? password to (?!(?:a|an|the|something|continue)\\b)([^\\s\"']++)");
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
    idiom(
        Label.NUMBER,
        "digits~on~the~back code~on~the~back number~on~the~back back~of~the~card back~of~my~card",
        "[^\\d\\n]{0,40}+(\\d{3,4})\\b");
    idiom(Label.NUMBER, "cid", "(?<=(?:amex|card|express)[^\\n]{0,120})\\W{1,8}+(\\d{3,4})\\b");
    idiom(
        "security~question secret~question maiden~name first~pet",
        "[^?]{0,80}?(?:\\?\\s*+(?:A|answer)\\W++|answer(?: is|:)\\W++|(?<=maiden name)(?: is |: ))(\\w[\\w ]{2,30}+)");
    // URLs
    idiom(
        "sig= signature= code= key= sid= ticket= appid= session=",
        "(?<=(?:[?&]|&amp;|u0026)(?:x-\\w{3,4}-)?[a-z]{3,9}=)((?=\\D{0,40}\\d)[\\w%.~+-]{16,}+)(?!/)");
    idiom(KEY, "hooks.slack.com", "\\W++(?:services|triggers|workflows)\\W++([\\w/\\\\-]{19,}\\w)");
    idiom(
        KEY,
        "webhook hooks. /hooks/ /reset -reset/ /invit /magic /verify /activate /confirm /recover password/ token/",
        "[\\w./\\\\@-]{0,200}?(?<=[/\\\\])(?!(?-i:[a-z]++_))([\\w-]{20,}+)/?+(?![\\w.])");
    idiom(
        KEY,
        "sign~in log~in reset~your verify~your confirm~your",
        "[^/]{0,120}+//\\S{0,200}/([\\w-]{24,}+)(?![\\w./])");
    idiom(KEY, ".io/v .com/v", "\\d/([\\w-]{32,}+)(?![/.])");
    idiom("api.telegram.org/bot", "([\\w:-]{20,}+)");

    // A secret's name raises the topic of logging in too.
    topic(
        Topic.LOGIN,
        "login log~in logged~in logon sign~in signin sign-in authenticat username",
        "");
    topic(
        Topic.LOGIN,
        "ssh~ sftp ftp~ ftp( smtp imap telnet sudo runas rdp vpn wifi wi-fi ssid assword -mask",
        "");
    topic(
        Topic.LOGIN,
        "useradd usermod cryptsetup admin minioadmin root connect( mysqli protected unlock encrypt decrypt keystore vault wallet",
        "");
    topic(Topic.LOGIN, "anmeld zugang benutzer connexion identifiant usuario usuário логин", "");
    topic(Topic.LOGIN, "user", "[\\\\\"']*+ ?[:=]");
    topic(
        Topic.VERIFICATION,
        "verif vérif mfa 2fa otp totp one-time two-factor authenticator",
        "(?!ied)");
    topic(Topic.VERIFICATION, "to~sign~in to~log~in your~sign-in sms passcode", "\\b");
    topic(Topic.VERIFICATION, "bestätigungscode sicherheitscode einmal код~подтв 認証コード 인증번호", "");
    topic(
        Topic.VERIFICATION,
        "code código",
        "(?<=\\b(?:your|use|enter|votre|ihr|dein|tu|su|seu|sms|texted|backup|recovery|login|sign.in)\\b[\\w -]{1,24})| (?:expires|will expire|is valid)|(?<!(?:error|status|exit|zip|post|postal|product) code)[^.\\n]{0,40}? (?:is|es|est|é):? \\d");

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
    add(Kind.DECLARATION, PASSWORD, "first~pet maiden~name", "");
    add(Kind.DECLARATION, PASSWORD, "CONCEALED .vault.azure.net/secrets/", "");
    add(Kind.DECLARATION, Label.DECLARED, "/secrets/", "[\\w-]++/versions/");
    add(Kind.URL, PASSWORD, ":/ :\\", "");
    add(Kind.PEM, PASSWORD, "--BEGIN~ --END~", "[A-Z0-9 ]{1,40}+-++");
    add(Kind.JWK, PASSWORD, "kty", "[\\\\\"']*+ ?[:=]");
  }

  private final String text;
  private final Kind kind;
  private final Label label;
  private final Topic topic;
  private final LazyPattern pattern;

  private Cue(String text, Kind kind, Label label, Topic topic, LazyPattern pattern) {
    this.text = text;
    this.kind = kind;
    this.label = label;
    this.topic = topic;
    this.pattern = pattern;
  }

  static Cue name(String letters, boolean isWord, Label label) {
    Topic topic = label.compareTo(HINT) >= 0 ? Topic.LOGIN : Topic.ANY;
    return new Cue(letters, isWord ? Kind.WORD : Kind.NAME, label, topic, ANYTHING);
  }

  /** Tells whether this cue stands at an index, where its hash does. */
  boolean begins(Text in, int index) {
    return switch (kind) {
      case NAME -> true;
      case WORD -> Names.splitsAt(in.chars, index);
      case IDIOM, TOPIC ->
          (in.startsWord(index) || !Character.isLowerCase(in.at(index))) && in.has(index, text);
      default ->
          in.chars.startsWith(text, index)
              && (in.startsWord(index) || !Text.isAlphanumeric(in.at(index)));
    };
  }

  boolean raisesTopic(Text in, int index, Names names) {
    if (topic == Topic.ANY || !begins(in, index)) {
      return false;
    } else if (kind == Kind.TOPIC) {
      return (topic == Topic.LOGIN || Passages.mayHaveCode(in, index))
          && pattern.endAt(in, index + text.length()) >= 0;
    }
    int end = Names.endOf(text, in.chars, index);
    boolean isByChance = text.length() < CueIndex.GRAM && Text.isAlphanumeric(in.at(end));
    return end > 0
        && !isByChance
        && names.of(in.chars, in.nameStart(index), in.nameEnd(end, "_-")).isTelling();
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

  private static void topic(Topic topic, String cues, String rest) {
    add(Kind.TOPIC, Label.NONE, topic, cues, "(?i)".concat(rest));
  }

  private static void add(Kind kind, Label label, String cues, String regex) {
    add(kind, label, Topic.ANY, cues, regex);
  }

  /** Adds cues that are separated by spaces. A tilde stands for a space within one. */
  private static void add(Kind kind, Label label, Topic topic, String cues, String regex) {
    LazyPattern pattern = new LazyPattern(regex);
    for (String cue : cues.split(" ", -1)) {
      ALL.add(new Cue(cue.replace('~', ' '), kind, label, topic, pattern));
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

  Topic topic() {
    return topic;
  }

  /** Returns what must follow the cue. */
  LazyPattern pattern() {
    return pattern;
  }
}
