/** {@code logwright configs}, which stands for {@code kafka-configs.sh}. It reads brokers' settings but changes none. */
@NullMarked
package dev.logwright.cli.tools.configs;

import org.jspecify.annotations.NullMarked;
