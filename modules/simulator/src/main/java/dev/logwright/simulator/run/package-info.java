/** Runs a seed or a story from start to finish, and says how it went. */
@NullMarked
package dev.logwright.simulator.run;

import org.jspecify.annotations.NullMarked;
