/**
 * {@code logwright produce}, which stands for {@code kafka-console-producer.sh}. It cuts its input into lines and fields
 * as that does, but never decodes it, and it stops at the first line that is not acknowledged.
 */
@NullMarked
package dev.logwright.cli.tools.produce;

import org.jspecify.annotations.NullMarked;
