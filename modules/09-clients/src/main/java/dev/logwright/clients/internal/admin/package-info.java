/**
 * The admin client's core. Start at {@link dev.logwright.clients.internal.admin.AdminCore}.
 *
 * <p>Its whole difficulty is whom to ask. Changes to topics and replicas go to the controller, questions about offsets
 * to each partition's leader, and whatever concerns a group to that group's coordinator. Any of these may move, so each
 * attempt begins by asking where they are now. Nothing is cached.
 *
 * <p>Kafka's admin client takes many topics or groups in one call and returns a future for each. This one takes one.
 */
@NullMarked
package dev.logwright.clients.internal.admin;

import org.jspecify.annotations.NullMarked;
