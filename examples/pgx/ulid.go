// Package pgxulid lets pgx read and write ulid and ulid[] as oklog's ULID or as strings.
package pgxulid

import (
	"context"

	"github.com/jackc/pgtype"
	"github.com/jackc/pgx/v4"
	"github.com/oklog/ulid/v2"
)

type value struct{ pgtype.Text }

func (v *value) Set(src any) (err error) {
	var id ulid.ULID
	switch src := src.(type) {
	case ulid.ULID:
		id = src
	case []byte:
		err = id.UnmarshalBinary(src)
	case string:
		id, err = ulid.ParseStrict(src)
	default:
		return v.Text.Set(src)
	}
	v.Text = pgtype.Text{String: id.String(), Status: pgtype.Present}
	return err
}

func (v *value) DecodeBinary(_ *pgtype.ConnInfo, src []byte) error {
	if src == nil {
		return v.Set(nil)
	}
	return v.Set(src)
}

func (v *value) AssignTo(dst any) error {
	if id, ok := dst.(**ulid.ULID); ok && v.Status == pgtype.Present {
		*id = new(ulid.ULID)
		dst = *id
	}
	if id, ok := dst.(*ulid.ULID); ok {
		return id.Scan(v.Get())
	}
	return v.Text.AssignTo(dst)
}

// Register suits a pool's AfterConnect.
func Register(ctx context.Context, conn *pgx.Conn) error {
	var one, many uint32
	row := conn.QueryRow(ctx, "SELECT 'ulid'::regtype::oid, 'ulid[]'::regtype::oid")
	if err := row.Scan(&one, &many); err != nil {
		return err
	}
	array := pgtype.NewArrayType("_ulid", one, func() pgtype.ValueTranscoder { return &value{} })
	conn.ConnInfo().RegisterDataType(pgtype.DataType{Value: &value{}, Name: "ulid", OID: one})
	conn.ConnInfo().RegisterDataType(pgtype.DataType{Value: array, Name: "_ulid", OID: many})
	return nil
}
