"""The other tests mean little unless the server checks credentials, as S3 does."""

import os

import pytest
from pyarrow import fs


def test_the_usual_variables_reach_the_server_and_a_wrong_key_is_refused(s3, s3_server):
    path = f"{s3.removeprefix('s3://')}/note"
    place = {"endpoint_override": os.environ["AWS_ENDPOINT_URL"], "region": "us-east-1"}
    with fs.S3FileSystem(**place).open_output_stream(path) as file:
        file.write(b"hello")
    assert s3_server.objects(s3) == {"note": 5}

    key = s3_server.variables["AWS_ACCESS_KEY_ID"]
    stranger = fs.S3FileSystem(access_key=key, secret_key="wrong", **place)
    with pytest.raises(OSError, match="ACCESS_DENIED"):
        stranger.open_input_file(path)
