package dev.aer1.verify.keyfile;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Refuses a trust file that may restrict a key in a way that is not honoured. To pass over such a
 * part would trust a key that the file's author does not.
 */
final class Restrictions {
  private static final String ADVICE =
      "; only \"revoked\": true and \"issuer\" on a key of a JWK Set restrict it";

  /** Members that only describe. Any other that is not known may be a restriction. */
  private static final Set<String> REMARKS =
      Set.of("comment", "description", "name", "created", "created_at", "iat");

  private static final List<String> WORDS =
      List.of(
          "revo",
          "expir",
          "compromis",
          "leak",
          "stolen",
          "disabl",
          "distrust",
          "untrust",
          "block",
          "retired",
          "invalid",
          "inactive",
          "do not",
          "don't",
          "not trust",
          "not valid",
          "no longer",
          "until",
          "not after",
          "not before",
          "notafter",
          "only",
          "issuer",
          "\"kty\"",
          "\"kid\"");

  private Restrictions() {}

  static boolean areIn(String text) {
    return WORDS.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  /** Requires that an object has only these members, and remarks that restrict nothing. */
  static void refuseIn(String what, JsonObject object, Set<String> understood) {
    for (int i = 0; i < object.size(); i++) {
      String name = object.name(i);
      if (!understood.contains(name) && !(REMARKS.contains(name) && isHarmless(object.value(i)))) {
        String shown = name.matches("[\\w#.-]{1,24}") ? " " + name : "";
        throw KeyFiles.fault(what, "has a member" + shown + " that may be a restriction" + ADVICE);
      }
    }
  }

  /** Requires that what stands beside the keys of a PEM file restricts none of them. */
  static void refuseAroundPem(String source, String text) {
    StringBuilder around = new StringBuilder();
    int end = 0;
    for (int begin = text.indexOf("-----BEGIN "); begin >= 0; ) {
      String before = text.substring(end, begin);
      String sameLine = before.substring(before.lastIndexOf('\n') + 1).strip();
      if (sameLine.startsWith("#") || sameLine.startsWith("//") || sameLine.startsWith(";")) {
        throw KeyFiles.fault(source, "has a key that is commented out; remove it");
      }
      end = Math.max(text.indexOf("-----END ", begin), begin + 1);
      String block = text.substring(begin, end);
      // Base64 has no colon, so such a line is a header.
      block.lines().filter(line -> line.contains(":")).forEach(around::append);
      around.append(before);
      begin = text.indexOf("-----BEGIN ", end);
    }
    String beside = around.append(text, end, text.length()).toString();
    if (beside.contains("{")) {
      throw KeyFiles.fault(source, "mixes PEM and JSON; give each as a file of its own");
    } else if (areIn(beside)) {
      throw KeyFiles.fault(source, "has text beside its keys that may be a restriction" + ADVICE);
    }
  }

  private static boolean isHarmless(Json remark) {
    return remark instanceof JsonString text ? !areIn(text.value()) : remark instanceof JsonNumber;
  }
}
