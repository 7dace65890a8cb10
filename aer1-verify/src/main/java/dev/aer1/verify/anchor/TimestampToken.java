package dev.aer1.verify.anchor;

import dev.aer1.model.FormatException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TSPUtil;
import org.bouncycastle.tsp.TimeStampResponse;
import org.bouncycastle.tsp.TimeStampToken;
import org.bouncycastle.tsp.TimeStampTokenInfo;

/**
 * An RFC 3161 token for a known digest. Each check throws {@link FormatException}. Without bcpkix,
 * any use throws a {@link LinkageError}.
 */
public final class TimestampToken {
  /** The most bytes of a token, or of an authority's reply. */
  public static final int MAX_BYTES = 64 << 10;

  /** The rule of a fault that lies only in whom the caller trusts. */
  public static final String UNTRUSTED = "authority";

  /** The search for a path tries the certificates in many orders. */
  private static final int MOST_CERTIFICATES = 8;

  private static final int SHA256_BYTES = 32;

  /** It has curves that the JDK dropped, and never fetches what a certificate points to. */
  private static final Provider PROVIDER = new BouncyCastleProvider();

  private final TimeStampToken token;
  private final List<X509Certificate> enclosed = new ArrayList<>();

  private TimestampToken(byte[] der)
      throws IOException, CMSException, TSPException, GeneralSecurityException {
    token = new TimeStampToken(new CMSSignedData(der));
    JcaX509CertificateConverter converter = new JcaX509CertificateConverter().setProvider(PROVIDER);
    for (X509CertificateHolder certificate : token.getCertificates().getMatches(null)) {
      enclosed.add(converter.getCertificate(certificate));
    }
  }

  /** Reads a token, and demands that its imprint is this SHA-256 digest, given in hex. */
  public static TimestampToken of(byte[] der, String digest) {
    TimestampToken read = of(der);
    require(read.digest().equals(digest), "the token is for another digest");
    return read;
  }

  /** Reads a token. */
  public static TimestampToken of(byte[] der) {
    require(der.length <= MAX_BYTES, "the token is larger than 64 KiB");
    TimestampToken read;
    try {
      read = new TimestampToken(der);
    } catch (IOException
        | CMSException
        | TSPException
        | GeneralSecurityException
        | RuntimeException e) {
      throw fault("the token is not an RFC 3161 TimeStampToken");
    }
    require(
        read.enclosed.size() <= MOST_CERTIFICATES, "the token encloses more than 8 certificates");
    return read;
  }

  /** Returns the token in an authority's whole response. Anything else is returned as it is. */
  public static byte[] unwrap(byte[] der) {
    TimeStampResponse response;
    try {
      response = new TimeStampResponse(der);
      if (response.getTimeStampToken() != null) {
        return response.getTimeStampToken().getEncoded("DL");
      }
    } catch (IOException | TSPException | RuntimeException noResponse) {
      return der;
    }
    throw fault("it is an authority's refusal, with status " + response.getStatus());
  }

  /** Returns its imprint in hex, and demands that it is a SHA-256 digest. */
  public String digest() {
    TimeStampTokenInfo info = token.getTimeStampInfo();
    require(
        info.getMessageImprintAlgOID().equals(NISTObjectIdentifiers.id_sha256)
            && info.getMessageImprintDigest().length == SHA256_BYTES,
        "the token is for another digest than a SHA-256 one");
    return HexFormat.of().formatHex(info.getMessageImprintDigest());
  }

  /** Returns the time that it states. */
  public Instant time() {
    return date().toInstant();
  }

  /**
   * Returns the certificate that signed it, if that is enclosed or among these. It is one for
   * timestamps alone, and was valid at the token's time. Whose it is has not been checked.
   */
  public Optional<X509Certificate> signer(Collection<X509Certificate> more) {
    try {
      for (X509Certificate candidate : enclosedAnd(more)) {
        X509CertificateHolder holder = new X509CertificateHolder(candidate.getEncoded());
        if (token.getSID().match(holder)) {
          requireSignedBy(holder);
          return Optional.of(candidate);
        }
      }
      return Optional.empty();
    } catch (IOException | GeneralSecurityException e) {
      throw fault("a certificate cannot be read");
    }
  }

  /** Returns its signer, and demands a path from there to a trusted certificate at its time. */
  public X509Certificate trustedSigner(Collection<X509Certificate> trusted) {
    X509Certificate signer =
        signer(trusted)
            .orElseThrow(
                () ->
                    new FormatException(
                        UNTRUSTED,
                        "the certificate that signed the token is neither in it nor trusted"));
    if (trusted.contains(signer)) {
      return signer;
    }
    try {
      X509CertSelector target = new X509CertSelector();
      target.setCertificate(signer);
      PKIXBuilderParameters search =
          new PKIXBuilderParameters(
              trusted.stream().map(root -> new TrustAnchor(root, null)).collect(Collectors.toSet()),
              target);
      search.setDate(date());
      search.setRevocationEnabled(false);
      search.addCertStore(
          CertStore.getInstance("Collection", new CollectionCertStoreParameters(enclosed)));
      CertPathBuilder.getInstance("PKIX", PROVIDER).build(search);
      return signer;
    } catch (GeneralSecurityException | RuntimeException e) {
      throw new FormatException(
          UNTRUSTED,
          "the token's authority is not trusted: no path led from it to a trusted certificate at the token's time");
    }
  }

  private void requireSignedBy(X509CertificateHolder certificate) {
    try {
      TSPUtil.validateCertificate(certificate);
    } catch (TSPException | RuntimeException e) {
      throw fault("the token's certificate is not one for timestamps alone");
    }
    try {
      token.validate(
          new JcaSimpleSignerInfoVerifierBuilder().setProvider(PROVIDER).build(certificate));
    } catch (TSPException
        | OperatorCreationException
        | GeneralSecurityException
        | RuntimeException e) {
      throw fault(
          "the token's signature does not hold, or its certificate was not valid at its time");
    }
  }

  private List<X509Certificate> enclosedAnd(Collection<X509Certificate> more) {
    return Stream.concat(enclosed.stream(), more.stream()).toList();
  }

  private Date date() {
    return token.getTimeStampInfo().getGenTime();
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw fault(otherwise);
    }
  }

  private static FormatException fault(String reason) {
    return new FormatException("token", reason);
  }
}
