/** {@code logwright mirror}: the flags of Kafka's first MirrorMaker, in front of {@code dev.logwright.clients.mirror}. */
@NullMarked
package dev.logwright.cli.tools.mirror;

import org.jspecify.annotations.NullMarked;
