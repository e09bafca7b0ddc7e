// Package pgxulid lets pgx read and write a ulid[] as a slice of oklog's ULID.
package pgxulid

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// Register teaches one connection the array type.  Make it a pool's AfterConnect.
//
// The element type stays unregistered, so that pgx handles each element as it does
// a single id.  Registered as text, a ULID's 16 bytes would be sent as characters.
func Register(ctx context.Context, conn *pgx.Conn) error {
	one := &pgtype.Type{Name: "ulid", Codec: &pgtype.TextFormatOnlyCodec{Codec: pgtype.TextCodec{}}}
	many := &pgtype.Type{Name: "_ulid", Codec: &pgtype.ArrayCodec{ElementType: one}}
	row := conn.QueryRow(ctx, "SELECT 'ulid'::regtype::oid, 'ulid[]'::regtype::oid")
	if err := row.Scan(&one.OID, &many.OID); err != nil {
		return err
	}
	conn.TypeMap().RegisterType(many)
	return nil
}
