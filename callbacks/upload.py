"""The route that assets/upload.js streams a file to."""

from flask import Response, jsonify, request

from analysis.errors import OncoWeaveError
from analysis.tables.limits import check_bytes
from callbacks.current import current_workspace
from workspace.bundles import SUFFIX, open_bundle


def receive_file() -> Response:
    """A bundle, or a file without `dataset`, starts a new one. Answers with the dataset's id."""
    store, dataset_id = current_workspace().datasets, request.args.get("dataset")
    created = None
    try:
        if request.args.get("name", "").lower().removesuffix(".zip").endswith(SUFFIX):
            return jsonify(dataset=open_bundle(store, request.stream).id)
        check_bytes(request.content_length or 0)
        if not dataset_id:
            dataset_id = created = store.create().id
        store.add_file(dataset_id, request.args.get("name", ""), request.stream)
    except OncoWeaveError as error:
        if created:
            store.delete(created)
        return Response(str(error), 400, mimetype="text/plain")
    return jsonify(dataset=dataset_id)
