package dev.aer1.verify.keyfile;

import dev.aer1.model.json.Json;
import dev.aer1.model.json.JsonNumber;
import dev.aer1.model.json.JsonObject;
import dev.aer1.model.json.JsonString;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Refuses a trust file that may restrict a key in a way that is not honoured. To pass over such a
 * part would trust a key that the file's author does not.
 */
final class Restrictions {
  private static final String ADVICE =
      "; only \"revoked\": true and \"issuer\" on a key of a JWK Set restrict it";

  /** Members that only describe. Any other that is not known may be a restriction. */
  private static final Pattern REMARK =
      Pattern.compile(
          """
          (?ix) [$_]? (comment | description | note | remark | name | label | title | owner | contact
          | email | schema | version | iat | (created | updated | generated) (_?at)?) s?
          """);

  /** It is matched against lower-case words with one space between them. */
  private static final Pattern RESTRICTION =
      Pattern.compile(
          """
          (?x) revo[kcq] | expir | compromis | disabl | distrust | untrust | invalid | inactiv | until
          | \\b (leak | stolen | retired | withdr | suspend | deprecat | obsolete | supersed | remov
            | deactivat | blacklist | block(?!chain) | den(y|ied) | reject | unsafe | insecure)
          | \\b (lost | bad | never | not | no\\slonger | don\\s?t | exp | nbf
            | not(after|before) | valid\\s?(to|from|for|through)) \\b
          | (?<!read\\s) \\bonly\\b
          | \\bissuers?\\b (?!\\s(s\\s)?(key|pub|pem|signing))
          """);

  private Restrictions() {}

  static boolean areIn(String text) {
    return RESTRICTION.matcher(text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ")).find();
  }

  /** Requires that an object has only these members, and remarks that restrict nothing. */
  static void refuseIn(String what, JsonObject object, Set<String> understood) {
    for (int i = 0; i < object.size(); i++) {
      String name = object.name(i);
      if (!understood.contains(name)
          && !(REMARK.matcher(name).matches() && isHarmless(object.value(i)))) {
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
      String before = "\n" + text.substring(end, begin);
      String sameLine = before.substring(before.lastIndexOf('\n') + 1).strip();
      if (sameLine.startsWith("#")
          || sameLine.startsWith("//")
          || sameLine.startsWith(";")
          || before.lastIndexOf("\n/*") > before.lastIndexOf("*/")
          || before.lastIndexOf("<!--") > before.lastIndexOf("-->")) {
        throw KeyFiles.fault(source, "has a key that is commented out; remove it");
      }
      end = Math.max(text.indexOf("-----END ", begin), begin + 1);
      String block = text.substring(begin, end);
      // Base64 has no colon, so such a line is a header.
      block
          .lines()
          .filter(line -> line.contains(":"))
          .forEach(line -> around.append(line).append('\n'));
      around.append(before).append('\n');
      begin = text.indexOf("-----BEGIN ", end);
    }
    String beside = around.append(text, end, text.length()).toString();
    if (beside.contains("{") || beside.contains("\"kty\"")) {
      throw KeyFiles.fault(source, "mixes PEM and JSON; give each as a file of its own");
    } else if (areIn(beside)) {
      throw KeyFiles.fault(source, "has text beside its keys that may be a restriction" + ADVICE);
    }
  }

  private static boolean isHarmless(Json remark) {
    return remark instanceof JsonString text ? !areIn(text.value()) : remark instanceof JsonNumber;
  }
}
