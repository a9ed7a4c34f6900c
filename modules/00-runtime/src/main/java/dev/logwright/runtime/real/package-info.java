/**
 * The runtime on a real machine: Netty for the loop and the sockets, {@code java.nio} for files. Start at {@link
 * dev.logwright.runtime.real.RealRuntime}, which puts the parts together.
 */
@NullMarked
package dev.logwright.runtime.real;

import org.jspecify.annotations.NullMarked;
