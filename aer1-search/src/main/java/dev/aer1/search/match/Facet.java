package dev.aer1.search.match;

import dev.aer1.journal.store.format.JobIds;
import dev.aer1.search.read.StoredCall;
import dev.aer1.verify.read.Call;
import java.util.ArrayList;
import java.util.List;

/** The things that are known of a call without looking into its content. */
public enum Facet {
  TOOL,
  OUTCOME,
  BADGE,
  LABEL,
  JOB,
  CONVERSATION,
  RECEIPT,
  CONTENT_NOT_KEPT;

  /** Returns the text that stands for one value of this. No token equals it. */
  public String is(String value) {
    return name() + " " + value;
  }

  /** As {@link #is}, for a label. */
  public static String label(String name, String value) {
    return LABEL.is(name.length() + " " + name + value);
  }

  static List<String> allOf(StoredCall call) {
    Call last = call.last();
    String badge = last.provenance().badge();
    List<String> facets = new ArrayList<>();
    facets.add(TOOL.is(last.tool().name()));
    facets.add(BADGE.is(badge));
    facets.add(BADGE.is(badge.substring(0, badge.indexOf(' '))));
    facets.add(RECEIPT.is(last.id()));
    last.outcome().ifPresent(outcome -> facets.add(OUTCOME.is(outcome.word())));
    call.forEachLabel((name, value) -> facets.add(label(name, value)));
    for (Call line : call.lines()) {
      String jobId = line.receipt().link().orElseThrow().jobId();
      facets.add(JOB.is(jobId));
      facets.add(CONVERSATION.is(JobIds.first(jobId)));
      facets.add(RECEIPT.is(line.receipt().id()));
    }
    if (!call.isContentKept()) {
      facets.add(CONTENT_NOT_KEPT.is(""));
    }
    return facets;
  }
}
