package dev.aer1.journal.redact;

import static dev.aer1.journal.redact.Sample.CAPITALS;
import static dev.aer1.journal.redact.Sample.HEX;
import static dev.aer1.journal.redact.Sample.key;
import static dev.aer1.journal.redact.Sample.password;
import static dev.aer1.journal.redact.Sample.random;
import static dev.aer1.journal.redact.Sample.token;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The table that the standard rules were tuned on. */
class StandardRulesTest {
  static final List<Sample> SECRETS =
      List.of(
          token("ghp_", random(36)),
          token("github_pat_", random(22) + "_" + random(59)),
          token("glpat-", random(20)),
          token("sk-", random(48)),
          token("sk-proj-", random(60) + "-" + random(20)),
          token("sk-ant-api03-", random(90)),
          token("sk_live_", random(24)),
          token("whsec_", random(32)),
          token("xoxb-", "1234567890-1234567890123-" + random(24)),
          token("AKIA", random(CAPITALS, 16)),
          token("ASIA", random(CAPITALS, 16)),
          token("AIza", random(35)),
          token("ya29.", random(80)),
          token("hf_", random(34)),
          token("npm_", random(36)),
          token("dapi", random(HEX, 32)),
          token("hvs.", random(90)),
          token("SG.", random(22) + "." + random(43)),
          token("eyJ", random(33) + ".eyJ" + random(50) + "." + random(43)),
          new Sample(
              "-----BEGIN RSA PRIVATE" + " KEY-----§-----END RSA PRIVATE KEY-----\nnext",
              "\n" + random(64) + "\n" + random(30) + "==\n"),
          new Sample("cut: -----BEGIN PRIVATE" + " KEY-----§", "\n" + random(64)),
          new Sample("Authorization: §\r\nAccept: */*", "Bearer " + random(20)),
          new Sample("Authorization: §\nHost: a", "Digest username=\"bo\", response=\"6629fa\""),
          new Sample("curl -H 'Authorization: §' https://a.example", "token " + random(20)),
          new Sample("Cookie: §\nHost: a", "theme=dark; sid=" + random(20)),
          new Sample("{Authorization=§, Accept=[*/*]}", "[Basic " + random(20) + "]"),
          key("sent Bearer § twice"),
          key("curl -H \"X-Api-Key: §\" https://a.example"),
          key("https://a.example/x?page=2&access_token=§&b=1"),
          key("https://a.example/x?key=§"),
          key("https://a.example/blob?sv=2022&sig=§#top"),
          key("https://a.example/go?to=https%3A%2F%2Fb%3Fapi_key%3D§"),
          key("https://§@git.example/repo.git"),
          key("https://hooks.slack.com/services/§"),
          key("AccountName=a;AccountKey=§;EndpointSuffix=example"),
          key("export STRIPE_KEY=§\nexport MODE=live"),
          key("aws_secret_access_key = §\nregion = eu-west-1"),
          key("//registry.example/:_authToken=§"),
          key("Your API key: § (keep it safe)"),
          key("401 for token: § at 12:00"),
          key("- name: API_KEY\n  value: §\n- name: MODE\n  value: live"),
          key("[{\"name\":\"X-Auth-Token\",\"value\":\"§\"},{\"name\":\"a\",\"value\":\"b\"}]"),
          key(
              "{\"crv\":\"Ed25519\",\"d\":\"§\",\"kty\":\"OKP\",\"x\":\"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMl\"}"),
          key("[{'kty': 'oct', 'k': '§'}, {'d': 'the-fourth-day-of-the-week'}]"),
          key("{\n  kty: 'RSA',\n  e: 'AQAB',\n  qi: '§'\n}"),
          password("postgres://app:§@db.example:5432/shop"),
          new Sample("redis://:§@cache.example/0", "p@ss/w#rd"),
          password("jdbc:mysql://db/shop?user=app&password=§&ssl=true"),
          new Sample("Server=db;User Id=sa;Password=§;Encrypt=true", "two words"),
          password("Driver=x;Uid=sa;Pwd=§;"),
          password("PGPASSWORD=§ psql -h db"),
          new Sample("DB_PASS=§\nDB_PORT=5432", "a&b;c,d9"),
          new Sample("db:\n  password: §\n  port: 5432", "correct horse battery"),
          new Sample("db:\n  password: |\n    §\n  port: 5432", "one\n    two"),
          new Sample("{\"user\":\"bo\",\"password\":\"§\",\"n\":1}", "a\\\"b c\\\\"),
          new Sample("{\"credentials\": §, \"n\": 1}", "{\"a\": \"x}y\", \"b\": [1]}"),
          new Sample("{\"pin\": §, \"n\": 1}", "123456"),
          password("{'client_secret': '§', 'n': 1}"),
          password("'password' => '§',"),
          password("Login[user=bo, password=§]"),
          password("<server><password>§</password></server>"),
          password("<add key=\"DbPassword\" value=\"§\"/>"),
          password("deploy --password § --force"),
          password("deploy --api-key=§ --force"),
          new Sample("deploy --token '§' --force", "two words"),
          password("java -Dspring.datasource.password=§ -jar app.jar"),
          password("[\"deploy\", \"--password\", \"§\", \"--force\"]"),
          password("curl -s -u bo:§ https://a.example"),
          password("curl https://a.example/login --user 'bo:§'"),
          password("mysql -h db -uroot -p§ shop"),
          password("sshpass -p § ssh host"),
          password("docker login -u bo -p § registry.example"),
          password("redis-cli -a § ping"),
          password("CREATE USER bo WITH PASSWORD '§';"),
          password("my password is §."),
          password("conf/app.yml:12:password: §"),
          password("const apiKey: string = \"§\";"),
          new Sample("{user: bo, secret: §, n: 1}", "swordfish"),
          password("machine a.example login bo password §"));

  static final List<String> INNOCENT =
      List.of(
          "sha256:" + random(HEX, 64),
          "commit " + random(HEX, 40),
          "id=0b0e7c1e-8f4a-4c1d-9e2b-7d5f4a52c3d1",
          "{\"max_tokens\": 1024, \"input_tokens\": 12, \"token_count\": 3}",
          "{\"page_token\": \"" + random(32) + "\"}",
          "https://a.example/list?nextPageToken=eyJ" + random(40) + "&key=name",
          "{\"token_type\": \"Bearer\", \"token\": \"USDC\", \"password\": null}",
          "{\"key\": \"reports/2027/q1.pdf\", \"cache_key\": \"" + random(HEX, 32) + "\"}",
          "{\"kty\":\"RSA\",\"kid\":\"" + random(24) + "\",\"n\":\"" + random(64) + "\"}",
          "Idempotency-Key: " + random(24),
          "{\"public_key\": \"" + random(44) + "\", \"signature\": \"" + random(64) + "\"}",
          "-----BEGIN PUBLIC KEY-----\n" + random(60) + "\n-----END PUBLIC KEY-----",
          "The bearer of this letter knows the secret: always be kind.",
          "Basic authentication needs a password and a name.",
          "SyntaxError: Unexpected token: ; at line 3",
          "a task-based approach to risk-assessment-and-mitigation-planning",
          "pip install sk-learn-extra-models-for-everyone",
          "PWD=/home/bo/project OLDPWD=/tmp",
          "cat: /etc/passwd: Permission denied",
          "tests: pass=12 fail=0 bypass=always author=bo",
          "password = input(\"Password: \")",
          "if (password == other) return;",
          "token: ${{ secrets.GITHUB_TOKEN }}",
          "export API_KEY=$VAULT_KEY",
          "password: string",
          "arn:aws:secretsmanager:eu-west-1:123456789012:secret:shop-db",
          "https://a.example:8443/users/bo@b.example?x=1",
          "ssh://git@git.example/repo.git",
          "docker run -u 1000:1000 -p 8080:80 image",
          "docker login --password-stdin registry.example",
          "mysql -p shop && mkdir -p out && find . -print",
          "git push -u origin main:main",
          "psql --no-password shop",
          "data:image/png;base64," + random(400),
          "ASIA and AKIA are prefixes; hf_hub_download and npm_config_registry are names.");

  private static final Rules RULES = Rules.STANDARD;

  @Test
  void replacesEachSecretAndNothingAroundIt() {
    assertSoftly(
        each ->
            SECRETS.forEach(s -> each.assertThat(RULES.apply(s.text())).isEqualTo(s.redacted())));
  }

  @Test
  void leavesLookAlikesAlone() {
    assertSoftly(each -> INNOCENT.forEach(s -> each.assertThat(RULES.apply(s)).isEqualTo(s)));
  }

  @Test
  void doesTheSameInsideJsonTextAtAnyLevelOfEscaping() {
    assertSoftly(
        each -> {
          for (int levels = 1; levels <= 4; levels++) {
            for (Sample sample : SECRETS) {
              each.assertThat(RULES.apply(nested(sample.text(), levels)))
                  .isEqualTo(nested(sample.redacted(), levels));
            }
          }
        });
  }

  @Test
  void changesNothingTheSecondTime() {
    assertSoftly(
        each ->
            SECRETS.forEach(
                s -> each.assertThat(RULES.apply(s.redacted())).isEqualTo(s.redacted())));
  }

  @Test
  void takesAnyTextCutAnywhere() {
    for (Sample sample : SECRETS) {
      String text = nested(sample.text(), 1);
      for (int cut = 0; cut <= text.length(); cut++) {
        assertThat(RULES.apply(text.substring(cut)).isEmpty()).isEqualTo(cut == text.length());
        assertThat(RULES.apply(text.substring(0, cut)).isEmpty()).isEqualTo(cut == 0);
      }
    }
  }

  static String nested(String text, int levels) {
    for (int i = 0; i < levels; i++) {
      text = "{\"body\":\"" + Rules.escaped(text) + "\",\"next\":1}";
    }
    return text;
  }
}
