/**
 * The {@code logwright} command. Each group of subcommands has a package of its own, and {@link
 * dev.logwright.cli.Logwright} lists them.
 *
 * <p>Every command keeps the same conventions. Results go to standard output, in UTF-8. A failure is a {@link
 * dev.logwright.cli.CommandFailure}: its cause and remedy go to standard error, with no stack trace. The exit status
 * is 0 for success, 1 when the thing checked or attempted failed, and 2 for wrong usage. Apache Kafka has a script for
 * each tool instead.
 */
@NullMarked
package dev.logwright.cli;

import org.jspecify.annotations.NullMarked;
