/** Whole clusters under faults. */
@NullMarked
package dev.logwright.simulator;

import org.jspecify.annotations.NullMarked;
