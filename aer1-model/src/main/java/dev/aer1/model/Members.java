package dev.aer1.model;

/** The names of the members of a journal's line and of its payload. The format is frozen. */
public final class Members {
  // A record
  public static final String ID = "id";
  public static final String RECEIPT_SCHEMA_VERSION = "receipt_schema_version";
  public static final String CREATED_AT = "created_at";
  public static final String TOOL = "tool";
  public static final String PROVENANCE_CLASS = "provenance_class";
  public static final String CANONICAL_BYTES = "canonical_bytes";
  public static final String OUTPUT_HASH = "output_hash";
  public static final String METADATA_HASH = "metadata_hash";
  public static final String INPUT_HASH = "input_hash";
  public static final String INPUT_HASH_LAYOUT = "input_hash_layout";
  public static final String VERIFICATION_STATUS = "verification_status";
  public static final String ENTRY = "entry";
  public static final String CHAIN = "chain";
  public static final String SIGNATURE = "signature";

  // Its tool, entry, chain and signature
  public static final String NAME = "name";
  public static final String VERSION = "version";
  public static final String SCOPE = "scope";
  public static final String KIND = "kind";
  public static final String CALL_ID = "call_id";
  public static final String JOB_ID = "job_id";
  public static final String SEQ = "seq";
  public static final String PREV_DIGEST = "prev_digest";
  public static final String PREV_SEAL = "prev_seal";
  public static final String CLOSE = "close";
  public static final String ALG = "alg";
  public static final String KEY_ID = "key_id";
  public static final String VALUE = "value";

  // A payload, which also repeats receipt_schema_version, tool and entry
  public static final String ISSUER_CLAIMS = "issuer_claims";
  public static final String NONCE = "nonce";
  public static final String INPUTS = "inputs";
  public static final String OUTPUTS = "outputs";
  public static final String CALLER = "caller";
  public static final String SIDE_EFFECTS = "side_effects";
  public static final String CALL = "call";
  public static final String CLAIMS = "claims";
  public static final String CONTINUES = "continues";
  public static final String CAPTURE = "capture";

  // Its issuer_claims, caller, side_effects, call, claims and continues
  public static final String PROFILE = "profile";
  public static final String ISSUER = "issuer";
  public static final String TYPE = "type";
  public static final String DECLARED = "declared";
  public static final String OUTCOME = "outcome";
  public static final String STARTED_AT = "started_at";
  public static final String DURATION_US = "duration_us";
  public static final String EXECUTOR = "executor";
  public static final String PARENT = "parent";
  public static final String LATE = "late";
  public static final String ROOT_HASH = "root_hash";

  // A mark in its capture, which also has a type
  public static final String AS = "as";
  public static final String COMMITMENT = "commitment";
  public static final String OVER = "over";
  public static final String SIZE = "size";

  // The inputs and outputs of the journal's own entries
  public static final String GOAL = "goal";
  public static final String LABELS = "labels";
  public static final String SHA256 = "sha256";
  public static final String CALLS = "calls";
  public static final String FROM = "from";
  public static final String TO = "to";
  public static final String ENTRIES = "entries";
  public static final String FOUND = "found";
  public static final String HELD_FROM_START = "held_from_start";
  public static final String REASON = "reason";

  // The tool names of the journal's own entries
  public static final String JOURNAL_OPEN = "journal.open";
  public static final String JOURNAL_RECOVER = "journal.recover";
  public static final String JOURNAL_GAP = "journal.gap";
  public static final String JOURNAL_LOSS = "journal.loss";
  public static final String JOURNAL_CLOSE = "journal.close";

  private Members() {}
}
