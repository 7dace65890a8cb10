/**
 * The open formats of transparency logs: the Merkle tree of RFC 6962, and C2SP's signed notes,
 * checkpoints, cosignatures, policies and proof files. Nothing here knows of jobs, stores or the
 * network.
 */
@NullMarked
package dev.aer1.verify.tlog;

import org.jspecify.annotations.NullMarked;
