/** The runtime on a real machine: Netty for the loop and the sockets, {@code java.nio} for files. */
@NullMarked
package dev.logwright.runtime.real;

import org.jspecify.annotations.NullMarked;
