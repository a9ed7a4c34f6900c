/** {@code logwright topics}, which stands for {@code kafka-topics.sh}. */
@NullMarked
package dev.logwright.cli.tools.topics;

import org.jspecify.annotations.NullMarked;
