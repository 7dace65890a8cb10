package dev.aer1.journal.redact;

import static dev.aer1.journal.redact.Sample.CAPITALS;
import static dev.aer1.journal.redact.Sample.HEX;
import static dev.aer1.journal.redact.Sample.key;
import static dev.aer1.journal.redact.Sample.password;
import static dev.aer1.journal.redact.Sample.random;
import static dev.aer1.journal.redact.Sample.token;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Texts as tools print them, with the cases that the standard rules get wrong. */
class ToolOutputTest {
  private static final List<Sample> SECRETS =
      List.of(
          token("gho_", random(36)),
          token("xoxp-", "123456789012-123456789012-" + random(HEX, 32)),
          token("gsk_", random(52)),
          token("sk-or-v1-", random(HEX, 64)),
          token("shpat_", random(HEX, 32)),
          token("pypi-AgE", random(70)),
          token("dp.st.prd.", random(43)),
          token("key-", random(HEX, 32)),
          token("pscale_pw_", random(43)),
          token("7123456789:AA", random(33)),
          new Sample("AWS_ACCESS_KEY_ID=§", "AKIA" + random(CAPITALS, 16)),
          key("AWS_SESSION_TOKEN=\"§\""),
          key("> PRIVATE-TOKEN: §\n> Accept: */*"),
          key("Ocp-Apim-Subscription-Key: §"),
          key("< set-cookie: session=§; Path=/; HttpOnly"),
          key("https://bucket.example/a.pdf?X-Amz-Expires=60&X-Amz-Signature=§"),
          key("https://app.example/cb?code=§&state=xyz"),
          key("grant_type=refresh_token&refresh_token=§&client_id=app"),
          key("remote.origin.url=https://oauth2:§@git.example/a/b.git"),
          key("SENTRY_DSN=https://§@o1.ingest.example/42"),
          key("{\"auths\":{\"registry.example\":{\"auth\":\"§\"}}}"),
          key("users:\n- name: admin\n  user:\n    client-key-data: §\n"),
          key("headers={'x-goog-api-key': '§'}"),
          key("client = OpenAI(api_key=\"§\", timeout=5)"),
          key("os.environ['DD_API_KEY'] = '§'"),
          key("$env:AZURE_CLIENT_SECRET = \"§\""),
          key("ENV NPM_TOKEN §"),
          key("kubectl create secret generic app --from-literal=api-key=§"),
          key("aws configure set aws_secret_access_key §"),
          key("vault login §"),
          key("request.setRequestHeader(\"X-Api-Key\", \"§\");"),
          key("{\"value\":\"§\",\"name\":\"API_TOKEN\"}"),
          key("| API key | § |"),
          key("\u001b[33mtoken\u001b[0m=§"),
          password("mongodb+srv://app:§@cluster0.example/?retryWrites=true"),
          password("amqps://svc:§@mq.example:5671/%2F"),
          password("app:§@tcp(db:3306)/shop"),
          password("jdbc:oracle:thin:scott/§@db:1521/orcl"),
          password("host=db port=5432 user=app password=§ sslmode=require"),
          password("sasl.jaas.config=Plain required username=\"a\" password=\"§\";"),
          password("docker run -e MYSQL_ROOT_PASSWORD=§ -d mysql"),
          password("keytool -list -storepass § -keystore a.jks"),
          password("openssl pkcs12 -in a.p12 -passin pass:§"),
          password("wget --http-password=§ https://a.example"),
          password("ALTER USER 'a'@'%' IDENTIFIED BY '§';"),
          password("<wsse:Password Type=\"PasswordText\">§</wsse:Password>"),
          password("define('DB_PASSWORD', '§');"),
          password("password := \"§\""),
          password("level=error msg=\"login failed\" user=bo passwd=§ ip=10.0.0.1"),
          password("Username: admin\r\nPassword: §\r\n"));

  private static final List<String> INNOCENT =
      List.of(
          "\"integrity\": \"sha512-" + random(86) + "==\"",
          "ETag: \"" + random(HEX, 32) + "\"",
          "traceparent: 00-" + random(HEX, 32) + "-" + random(HEX, 16) + "-01",
          "image@sha256:" + random(HEX, 64),
          "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5" + random(48) + " bo@host",
          "{\"usage\":{\"prompt_tokens\":12,\"total_tokens\":40,\"max_output_tokens\":100}}",
          "{\"NextToken\":\"" + random(60) + "\",\"IsTruncated\":true}",
          "{\"cursor\":\"" + random(40) + "\",\"has_more\":false}",
          "{\"id\":\"pi_" + random(24) + "\",\"customer\":\"cus_" + random(14) + "\"}",
          "{\"tool_use_id\":\"toolu_" + random(24) + "\",\"session_id\":\"abc-123\"}",
          "{\"key\":\"PROJ-1234\",\"issue_key\":\"PROJ-1235\"}",
          "{\"primary_key\":\"order_id\",\"sort_key\":\"created_at\"}",
          "{\"password_required\":true,\"has_password\":false}",
          "{\"token_endpoint\":\"https://a.example/oauth/token\"}",
          "{\"secretName\":\"shop-tls\",\"namespace\":\"prod\"}",
          "{\"auth\":\"none\",\"status_code\":401}",
          "https://a.example/search?q=password+reset&code=US",
          "https://cdn.example/@scope/pkg@1.2.3/index.js",
          "git@git.example:team/repo.git",
          "mailto:bo@a.example?subject=token",
          "Please reset your password by Friday, and never share a token.",
          "Passwords must have 12 characters.",
          "Enter password: ",
          "error: invalid token: signature has expired",
          "--- PASS: TestRefund (0.01s)",
          "ok 12 passed, 0 failed",
          "def login(user: str, password: str) -> Token:",
          "this.password = password;",
          "const token = await getToken();",
          "Map<String, Token> tokens = new HashMap<>();",
          "import { Token } from './token';",
          "  --token TOKEN   the token to use",
          "SSH_AUTH_SOCK=/tmp/ssh-abc/agent.12",
          "GPG_KEY=" + random(HEX, 40).toUpperCase(Locale.ROOT),
          "tar -cpf a.tar . && cp -p a b && sort -u list",
          "curl -sS -o out.json -X POST https://a.example/login",
          "WWW-Authenticate: Bearer realm=\"api\"",
          "Access-Control-Allow-Headers: Authorization, Content-Type",
          "2027-01-04T09:30:00Z [main] INFO a.b.TokenService: started in 12 ms",
          "ASIA-PACIFIC revenue rose; see sk-2027-q1-forecast-summary.");

  @Test
  void findsEachSecret() {
    List<String> missed =
        SECRETS.stream()
            .filter(sample -> Rules.STANDARD.apply(sample.text()).contains(sample.tail()))
            .map(Sample::template)
            .toList();

    assertThat(missed).isEmpty();
  }

  @Test
  void leavesLookAlikesAloneUnlessTheyStandUnderASecretName() {
    List<String> changed =
        INNOCENT.stream().filter(text -> !Rules.STANDARD.apply(text).equals(text)).toList();

    assertThat(changed).map(Rules.STANDARD::apply).containsExactly("GPG_KEY=[REDACTED]");
  }
}
