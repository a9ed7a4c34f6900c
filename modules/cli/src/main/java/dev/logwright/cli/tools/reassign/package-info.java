/** {@code logwright reassign}, which stands for {@code kafka-reassign-partitions.sh}. It sets and clears no throttles. */
@NullMarked
package dev.logwright.cli.tools.reassign;

import org.jspecify.annotations.NullMarked;
