package dev.aer1.journal.chain;

import dev.aer1.model.Receipt;
import java.util.List;

/**
 * What came of some requests.
 *
 * @param results one for each request, in order
 * @param ownEntries the entries that the journal wrote unasked, such as line 1
 */
public record Commit(List<Result> results, List<Receipt> ownEntries) {}
