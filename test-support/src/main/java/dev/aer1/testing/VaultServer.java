package dev.aer1.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real Vault in memory, on loopback with TLS, whose transit engine has the key {@link #KEY}. */
public final class VaultServer implements AutoCloseable {
  /** The mount and name of an Ed25519 key. */
  public static final String KEY = "transit/receipts";

  private static final String POLICY =
      """
      path "transit/sign/receipts" { capabilities = ["update"] }
      path "transit/keys/receipts" { capabilities = ["read"] }
      """;

  private final String program = Programs.require("vault");
  private final Path folder;
  private final int port;
  private final Process process;
  private String unsealKey = "";
  private String rootToken = "";

  private VaultServer(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    List<String> openssl = new ArrayList<>(List.of(Programs.require("openssl")));
    openssl.addAll(
        List.of(
            ("req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
                    + " -keyout tls.key -out tls.crt")
                .split(" ", -1)));
    Programs.run(new ProcessBuilder(openssl).directory(folder.toFile()));
    Files.writeString(
        folder.resolve("vault.hcl"),
        """
        storage "inmem" {}
        disable_mlock = true
        disable_clustering = true
        listener "tcp" {
          address = "127.0.0.1:%d"
          tls_cert_file = "tls.crt"
          tls_key_file = "tls.key"
        }
        """
            .formatted(port));
    process =
        command("server -config=vault.hcl")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("vault.log").toFile())
            .start();
  }

  /** Starts a server in an empty folder, or skips the calling test without Vault or OpenSSL. */
  public static VaultServer start(Path folder) throws IOException, InterruptedException {
    VaultServer server = new VaultServer(folder);
    try {
      server.initialize();
      return server;
    } catch (IOException | InterruptedException | RuntimeException e) {
      server.close();
      throw e;
    }
  }

  private void initialize() throws IOException, InterruptedException {
    // The status is 1 until the server answers.
    while (process.isAlive() && Programs.run(command("status")).exitCode() == 1) {
      Thread.sleep(100);
    }
    String keys = run("operator init -key-shares=1 -key-threshold=1");
    unsealKey = after("Unseal Key 1: ", keys);
    rootToken = after("Initial Root Token: ", keys);
    unseal();
    run("secrets enable transit");
    run("write transit/keys/receipts type=ed25519");
    Files.writeString(folder.resolve("policy.hcl"), POLICY);
    run("policy write signer policy.hcl");
  }

  /** Returns the server's URL. */
  public String address() {
    return "https://127.0.0.1:" + port;
  }

  /** Returns the server's self-signed certificate. */
  public Path certificate() {
    return folder.resolve("tls.crt");
  }

  /** Returns a token that can only sign with the key and read it, and ends unless it is renewed. */
  public String newToken(String period) throws IOException, InterruptedException {
    return run("token create -policy=signer -field=token -period=" + period).strip();
  }

  /** Returns the public half of a version of the key. */
  public byte[] publicKey(int version) throws IOException, InterruptedException {
    String keys = run("read -format=json transit/keys/receipts");
    return Base64.getDecoder()
        .decode(after("(?s)\"" + version + "\": .*?\"public_key\": ", keys).replace("\"", ""));
  }

  /** Opens a server that {@code operator seal} has sealed. */
  public void unseal() throws IOException, InterruptedException {
    run("operator unseal " + unsealKey);
  }

  /** Runs a command of Vault's as its root, and returns what that prints. */
  public String run(String words) throws IOException, InterruptedException {
    Programs.Result result = Programs.run(command(words));
    if (result.exitCode() != 0) {
      throw new IOException("vault " + words + ": " + result.err());
    }
    return result.out();
  }

  private ProcessBuilder command(String words) {
    ProcessBuilder builder = new ProcessBuilder(program).directory(folder.toFile());
    builder.command().addAll(List.of(words.split(" ", -1)));
    builder.environment().keySet().removeIf(name -> name.startsWith("VAULT_"));
    builder.environment().put("HOME", folder.toString());
    builder.environment().put("VAULT_ADDR", address());
    builder.environment().put("VAULT_CACERT", certificate().toString());
    builder.environment().put("VAULT_TOKEN", rootToken);
    return builder;
  }

  private static String after(String label, String text) throws IOException {
    Matcher value = Pattern.compile(label + "(\\S+)").matcher(text);
    if (!value.find()) {
      throw new IOException("Vault printed no " + label);
    }
    return value.group(1);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
