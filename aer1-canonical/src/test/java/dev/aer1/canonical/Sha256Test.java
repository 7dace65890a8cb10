package dev.aer1.canonical;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class Sha256Test {
  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }

  @Test
  void partsAreHashedAsOneMessage() {
    String abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    assertThat(Sha256.hex(ascii("a"), ascii("bc"))).isEqualTo(abc);
    assertThat(Sha256.tagged(ascii("abc"))).isEqualTo("sha256:" + abc);
  }

  @Test
  void hmacGivesTheAnswerOfRfc4231() {
    assertThat(Sha256.hmac(ascii("Jefe"), ascii("what do ya want "), ascii("for nothing?")))
        .asHexString()
        .isEqualToIgnoringCase("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  }

  @Test
  void hmacAgreesWithThePlatformsForKeysAroundABlocksLength() throws Exception {
    for (int length : new int[] {1, 63, 64, 65, 131}) {
      byte[] key = new byte[length];
      Arrays.fill(key, (byte) 0xaa);
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));

      assertThat(Sha256.hmac(key, new byte[] {1}, new byte[] {2}))
          .isEqualTo(mac.doFinal(new byte[] {1, 2}));
    }
  }
}
