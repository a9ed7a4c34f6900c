/**
 * Failures that have cost real systems data or uptime, each as a script that brings about just the unlucky order of
 * events. A story passes because of one rule in the broker. The file of its name in {@code solutions/stories} takes
 * that rule out, and the course's proof shows that the story then fails.
 */
@NullMarked
package dev.logwright.simulator.story;

import org.jspecify.annotations.NullMarked;
