/** A broker on a real machine, for callers with ordinary threads. */
@NullMarked
package dev.logwright.server.process;

import org.jspecify.annotations.NullMarked;
