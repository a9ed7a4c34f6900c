/** {@code logwright groups}, which stands for {@code kafka-consumer-groups.sh}. */
@NullMarked
package dev.logwright.cli.tools.groups;

import org.jspecify.annotations.NullMarked;
