
-- Checks the schema now, and removes all that this file made or set.  The transaction
-- is then free to change the schema, and a pooled connection is as it was.
CREATE OR REPLACE PROCEDURE pg_temp.end_conversion() LANGUAGE plpgsql AS $$
BEGIN
	IF to_regclass('pg_temp.ulid_checks') IS NOT NULL THEN
		INSERT INTO pg_temp.ulid_checks DEFAULT VALUES;
		SET CONSTRAINTS pg_temp.refuse_losses IMMEDIATE;
		PERFORM set_config('row_security', row_security, true) FROM pg_temp.ulid_settings;
		DROP TABLE pg_temp.protected, pg_temp.ulid_settings, pg_temp.ulid_checks;
	END IF;

	DROP ROUTINE
		pg_temp.run_all, pg_temp.base_type, pg_temp.type_kind, pg_temp.element_type,
		pg_temp.listed_columns, pg_temp.key_columns, pg_temp.key_dependents, pg_temp.key_roots,
		pg_temp.detached_partitions, pg_temp.plan_conversion, pg_temp.list_dependents,
		pg_temp.converted, pg_temp.convert_elements, pg_temp.neighbour_locks, pg_temp.take_locks,
		pg_temp.run_before, pg_temp.lock_key, pg_temp.privileges, pg_temp.schema_facts,
		pg_temp.refuse_losses, pg_temp.protect_schema, pg_temp.accepts, pg_temp.finding,
		pg_temp.refuse_findings, pg_temp.reveal_rows, pg_temp.check_values,
		pg_temp.value_findings, pg_temp.id_pattern, pg_temp.link_candidates, pg_temp.sample_words,
		pg_temp.link_findings, pg_temp.definition_on_shadows, pg_temp.definition_findings,
		pg_temp.constraint_commands, pg_temp.replace_parent, pg_temp.key_obstacles,
		pg_temp.root_constraint, pg_temp.partition_copies, pg_temp.derived_triggers,
		pg_temp.restore_derived, pg_temp.change_columns, pg_temp.begin_in_place,
		pg_temp.convert_key, pg_temp.true_time, pg_temp.convert_serial_key, pg_temp.shadow_facts,
		pg_temp.verify_plan, pg_temp.verify_filled, pg_temp.verify_ready, pg_temp.fill_rows,
		pg_temp.fill_shadows, pg_temp.index_commands, pg_temp.undo, pg_temp.online_findings,
		pg_temp.violation_findings, pg_temp.dollar_quoted, pg_temp.do_block,
		pg_temp.shadowed_tables, pg_temp.shadow_indexes, pg_temp.shadow_statements,
		pg_temp.swap_statements, pg_temp.checked_scripts, pg_temp.online_steps,
		pg_temp.end_conversion;
END $$;
