package dev.aer1.testing;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL server in a temporary folder, which listens on loopback and asks for a
 * password.
 */
public final class PostgresServer implements AutoCloseable {
  /** The superuser's name. */
  public static final String USER = "aer1";

  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final String NOBODY = "65534";

  private final Path programs;
  private final Path folder;
  private final int port;
  private final String password = "pw" + UUID.randomUUID();
  private final AtomicInteger databases = new AtomicInteger();
  private final Thread atExit = new Thread(this::discard);
  private @Nullable Process pgBouncer;
  private int pgBouncerPort;

  private PostgresServer(Path programs) throws IOException {
    this.programs = programs;
    this.folder = Files.createTempDirectory("aer1-postgres");
    this.port = freePort();
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** Starts a server, or skips the calling test if PostgreSQL is not installed. */
  public static PostgresServer start() throws IOException, InterruptedException {
    PostgresServer server = new PostgresServer(findPrograms());
    Runtime.getRuntime().addShutdownHook(server.atExit);
    server.initialize();
    server.resume();
    return server;
  }

  /** Creates an empty database, and returns a JDBC URL that holds the user and the password. */
  public String newDatabase() throws IOException, InterruptedException {
    String name = "test" + databases.incrementAndGet();
    run("createdb", "--host=127.0.0.1", "--port=" + port, "--username=" + USER, name);
    return "jdbc:postgresql://127.0.0.1:%s/%s?user=%s&password=%s"
        .formatted(port, name, USER, password);
  }

  /** Dumps a database of this server, restores it into a new one, and returns that one's URL. */
  public String restoredFromDump(String url) throws IOException, InterruptedException {
    String copy = newDatabase();
    run("pg_dump", "--format=custom", "--file=dump", "--dbname=" + url.replace("jdbc:", ""));
    run("pg_restore", "--exit-on-error", "--dbname=" + copy.replace("jdbc:", ""), "dump");
    return copy;
  }

  /** Returns the superuser's password. */
  public String password() {
    return password;
  }

  /**
   * Restarts the server with TLS, which clients may still do without.
   *
   * @return its self-signed certificate, which is for 127.0.0.1
   */
  public Path offerTls() throws IOException, InterruptedException {
    run(
        Programs.require("openssl"),
        ("req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
                + " -keyout data/server.key -out data/server.crt")
            .split(" "));
    Files.writeString(
        folder.resolve("data/postgresql.conf"), "ssl = on\n", StandardOpenOption.APPEND);
    crash();
    resume();
    return folder.resolve("data/server.crt");
  }

  /**
   * Returns the URL of a new database behind PgBouncer in transaction mode, which gives each
   * transaction the next of a few server connections. Skips the calling test without PgBouncer.
   */
  public String newDatabaseBehindPgBouncer() throws IOException, InterruptedException {
    if (pgBouncer == null) {
      pgBouncerPort = freePort();
      pgBouncer = startPgBouncer();
    }
    return newDatabase().replace(":" + port + "/", ":" + pgBouncerPort + "/");
  }

  private Process startPgBouncer() throws IOException, InterruptedException {
    Path debian = Path.of("/usr/sbin/pgbouncer");
    String program = Files.isExecutable(debian) ? debian.toString() : Programs.require("pgbouncer");
    Files.writeString(folder.resolve("users"), "\"%s\" \"%s\"\n".formatted(USER, password));
    Files.writeString(
        folder.resolve("pgbouncer.ini"),
        """
        [databases]
        * = host=127.0.0.1 port=%s
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %s
        unix_socket_dir =
        auth_type = scram-sha-256
        auth_file = users
        pool_mode = transaction
        default_pool_size = 3
        server_round_robin = 1
        """
            .formatted(port, pgBouncerPort));
    Path log = folder.resolve("pgbouncer.log");
    Process process =
        command(program, "pgbouncer.ini")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    while (!Files.readString(log).contains("process up")) {
      if (process.waitFor(20, TimeUnit.MILLISECONDS)) {
        throw new IOException("pgbouncer failed: " + Files.readString(log));
      }
    }
    return process;
  }

  /** Stops the server as a crash would: with no checkpoint and no word to its clients. */
  public void crash() throws IOException, InterruptedException {
    run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--timeout=240");
  }

  /** Starts the server again, on the same data and port, and waits until it answers. */
  public void resume() throws IOException, InterruptedException {
    run("pg_ctl", "start", "--pgdata=data", "--log=log", "--timeout=240");
  }

  /** Stops the server and deletes its data. */
  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(atExit);
    discard();
  }

  private void initialize() throws IOException, InterruptedException {
    Path passwordFile = Files.writeString(folder.resolve("password"), password);
    if (ROOT) {
      var nobody =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(NOBODY);
      Files.setOwner(folder, nobody);
      Files.setOwner(passwordFile, nobody);
    }
    run(
        "initdb",
        "--pgdata=data",
        "--username=" + USER,
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    Files.write(
        folder.resolve("data/postgresql.conf"),
        List.of("listen_addresses = '127.0.0.1'", "port = " + port, "unix_socket_directories = ''"),
        StandardOpenOption.APPEND);
  }

  private void discard() {
    try {
      if (pgBouncer != null) {
        pgBouncer.destroyForcibly().waitFor();
      }
      if (Files.exists(folder.resolve("data/postmaster.pid"))) {
        crash();
      }
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("could not remove the server in " + folder, e);
    }
  }

  private ProcessBuilder command(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) { // PostgreSQL refuses to run as root.
      command.addAll(
          List.of(
              Programs.require("setpriv"),
              "--reuid=" + NOBODY,
              "--regid=" + NOBODY,
              "--clear-groups"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
    builder.environment().put("PGPASSWORD", password);
    builder.environment().put("LC_ALL", "C");
    return builder;
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    Programs.Result result = Programs.run(command(program, arguments));
    if (result.exitCode() != 0) {
      Path log = folder.resolve("log");
      throw new IOException(
          program + " failed: " + result.err() + (Files.exists(log) ? Files.readString(log) : ""));
    }
  }

  /** Debian keeps the server's programs off the PATH, in a folder for each version. */
  private static Path findPrograms() throws IOException {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    Stream<File> debian = versions == null ? Stream.empty() : Arrays.stream(versions);
    Path initdb =
        debian
            .map(version -> version.toPath().resolve("bin/initdb"))
            .filter(Files::isExecutable)
            .max(Comparator.naturalOrder())
            .orElseGet(() -> Path.of(Programs.require("initdb")));
    return initdb.toRealPath().resolveSibling("");
  }
}
