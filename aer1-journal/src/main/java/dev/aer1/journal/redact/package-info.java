/**
 * Finds secrets in text and in JSON. Not part of the API.
 *
 * <p>The rules are two tables: {@code Vocabulary} says what names mean, and {@code Cue} lists token
 * prefixes and idioms. A name gives a {@code Label}, and the label decides by a value's {@code
 * Looks} whether to hide it. The other classes only find out which value a label belongs to: {@code
 * Assignments}, {@code Columns} and {@code Nearby} in text, and {@code Context} in JSON. {@code
 * Harmless} is the table of what stays even under a secret's name.
 *
 * <p>A cue may also raise a {@code Topic}, such as logging in. {@code Passages} then judges every
 * word around it, and {@code Subject} carries the topic to the neighbouring members in JSON.
 *
 * <p>Time is linear, because {@code Text} counts how often it is read. Past its budget, the rest of
 * a text is hidden.
 */
@NullMarked
package dev.aer1.journal.redact;

import org.jspecify.annotations.NullMarked;
