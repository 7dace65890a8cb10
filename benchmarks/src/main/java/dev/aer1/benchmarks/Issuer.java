package dev.aer1.benchmarks;

import dev.aer1.benchmarks.harness.Lab;
import dev.aer1.benchmarks.harness.Unavailable;
import dev.aer1.benchmarks.plain.PlainRecorder;
import dev.aer1.journal.Job;
import dev.aer1.journal.Journal;
import dev.aer1.journal.ReceiptingToolWrapper;
import dev.aer1.journal.store.JournalStore;
import dev.aer1.verify.Identity;
import dev.aer1.verify.Report;
import dev.aer1.verify.Signer;
import dev.aer1.verify.SigningKey;
import dev.aer1.verify.Verdict;
import dev.aer1.verify.Verifier;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.util.io.pem.PemReader;

/** The identity that signs in every row, and the long jobs that it has written. */
final class Issuer {
  static final String NAME = "bench";

  private static final String CORRETTO =
      "com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider";

  private final Path folder;
  private final Identity identity;

  Issuer(Lab lab) throws IOException {
    folder = lab.folder("issuer");
    identity = Identity.readOrCreate(keyFile());
  }

  Path keyFile() {
    return folder.resolve("bench.key");
  }

  Path trustFile() {
    return folder.resolve("bench.pub");
  }

  /** Returns the folder of the jobs that {@link #job} wrote. */
  Path jobs() {
    return folder.resolve("jobs");
  }

  SigningKey key() {
    return identity.key();
  }

  Verifier verifier() {
    return Verifier.trusting(key().publicKey());
  }

  Journal journal(JournalStore store) {
    return journal(store, key());
  }

  Journal journal(JournalStore store, Signer signer) {
    return builder(store).identity(signer, identity.secret()).build();
  }

  Journal.Builder builder(JournalStore store) {
    return Journal.builder().store(store).identity(identity).issuer(NAME);
  }

  /** Returns {@code --dir}, {@code --key} and {@code --issuer} for a command that writes. */
  Object[] writerOptions(Path directory) {
    return new Object[] {"--dir", directory, "--key", keyFile(), "--issuer", NAME};
  }

  /** Returns the same key in Amazon Corretto Crypto Provider. */
  Signer nativeSigner() throws IOException, GeneralSecurityException {
    Provider provider;
    try {
      provider = (Provider) Class.forName(CORRETTO).getField("INSTANCE").get(null);
    } catch (ReflectiveOperationException e) {
      throw new Unavailable("Corretto has no provider for this platform");
    }
    PrivateKey key = KeyFactory.getInstance("Ed25519").generatePrivate(pkcs8());
    return Signer.jca(key, key().publicKey(), provider);
  }

  PlainRecorder plainRecorder(PlainRecorder.Sink sink) throws IOException {
    return new PlainRecorder(
        PrivateKeyFactory.createKey(pkcs8().getEncoded()), key().publicKey().id(), sink);
  }

  private PKCS8EncodedKeySpec pkcs8() throws IOException {
    try (PemReader pem = new PemReader(new StringReader(key().toSecretPem()))) {
      return new PKCS8EncodedKeySpec(pem.readPemObject().getContent());
    }
  }

  /** Returns a closed job of 1 KB calls, which is written on first use and then kept. */
  Path closedJob(int receipts) throws IOException, GeneralSecurityException {
    return job("closed-" + receipts, receipts - 2, 1024, true);
  }

  /** Returns an open job of small calls, with at least so many receipts. Rows may append to it. */
  Path openJob(int receipts) throws IOException, GeneralSecurityException {
    return job(openJobId(receipts), receipts - 1, 200, false);
  }

  /**
   * Returns a folder of closed jobs of one call, which is written on first use and then kept. Each
   * has one of a thousand values of the label {@code customer}.
   */
  Path folderOfJobs(int count) throws IOException {
    Path jobs = folder.resolve(count + "-jobs");
    if (Files.exists(jobs)) {
      return jobs;
    }
    List<Call> samples = Call.generate(1000, 1024);
    Path draft = Files.createTempDirectory(folder, "draft");
    try (Journal journal = journal(JournalStore.memory())) {
      for (int i = 0; i < count; i++) {
        String id = "job-" + i;
        try (Job job = journal.job(id, "Search", Map.of("customer", String.valueOf(i % 1000)))) {
          samples.get(i % samples.size()).through(ReceiptingToolWrapper.of(job));
        }
        try (InputStream lines = journal.read(id)) {
          Files.copy(lines, draft.resolve(id + ".jsonl"));
        }
        journal.store().delete(id);
      }
    }
    return Files.move(draft, jobs);
  }

  static String openJobId(int receipts) {
    return "open-" + receipts;
  }

  // It is recorded in memory and then copied, which spares an fsync for each receipt.
  private Path job(String id, int calls, int bytes, boolean close)
      throws IOException, GeneralSecurityException {
    Path file = Files.createDirectories(jobs()).resolve(id + ".jsonl");
    if (Files.exists(file)) {
      return file;
    }
    List<Call> samples = Call.generate(1000, bytes);
    Path draft = folder.resolve("draft");
    try (Journal journal = journal(JournalStore.memory(), fastestSigner())) {
      Job job = journal.job(id);
      ReceiptingToolWrapper tools = ReceiptingToolWrapper.of(job);
      for (int i = 0; i < calls; i++) {
        samples.get(i % samples.size()).through(tools);
      }
      if (close) {
        job.close();
      }
      try (InputStream lines = journal.read(id)) {
        Files.copy(lines, draft, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      written.force(false); // Or the first row to sync a file would wait for all of it.
    }
    System.gc();
    return Files.move(draft, file);
  }

  private Signer fastestSigner() throws IOException, GeneralSecurityException {
    try {
      return nativeSigner();
    } catch (Unavailable e) {
      return key();
    }
  }

  /** Throws unless a report says {@code verified}, so that no row times work that went wrong. */
  static Report requireVerified(Report report) {
    if (report.verdict() != Verdict.VERIFIED) {
      throw new IllegalStateException("not verified: " + report.toJson());
    }
    return report;
  }
}
